/* The `main` of a harness. It is a unit of its own, so that no macro of the student's reaches it. */
#pragma GCC system_header
#include <stdarg.h>
#include <stdio.h>

/* Writing `fopen` or `vfprintf` is an exercise, and the linker would prefer the student's. So glibc
   is called by the names that it reserves for itself, which it has on every processor. */
#ifdef __GLIBC__
SEEDJUDGE_EXTERN FILE *seedjudge_open(const char *path, const char *mode) __asm__("_IO_fopen");
SEEDJUDGE_EXTERN int seedjudge_flush(FILE *file) __asm__("_IO_fflush");
SEEDJUDGE_EXTERN int seedjudge_checked_format(FILE *file, int checks, const char *format, va_list values)
    __asm__("__vfprintf_chk");
#define seedjudge_format(file, format, values) seedjudge_checked_format(file, 0, format, values)
#else
#define seedjudge_open fopen
SEEDJUDGE_EXTERN int seedjudge_format(FILE *file, const char *format, va_list values) __asm__("vfprintf");
SEEDJUDGE_EXTERN int seedjudge_flush(FILE *file) __asm__("fflush_unlocked");
#endif

static FILE *report;

static void print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    seedjudge_format(report, format, values);
    va_end(values);
}

void seedjudge_raw(const char *json) { print("%s", json); }
void seedjudge_bool(int value) { seedjudge_raw(value ? "true" : "false"); }
void seedjudge_char(char value) { seedjudge_bytes(&value, 1); }
void seedjudge_signed(long long value) { print("%lld", value); }
void seedjudge_unsigned(unsigned long long value) { print("%llu", value); }

void seedjudge_real(long double value) {
    if (__builtin_isnan(value)) seedjudge_raw("\"nan\"");
    else if (__builtin_isinf((double)value)) seedjudge_raw(value > 0 ? "\"inf\"" : "\"-inf\"");
    else print("%.16e", (double)value);
}

void seedjudge_bytes(const char *text, unsigned long length) {
    seedjudge_raw("\"");
    for (; length > 0; length--, text++) {
        unsigned char byte = *text;
        print(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    seedjudge_raw("\"");
}

void seedjudge_text(const char *text) {
    unsigned long length = 0;
    while (text && text[length]) length++;
    text ? seedjudge_bytes(text, length) : seedjudge_raw("null");
}

void seedjudge_pointer(const volatile void *pointer) {
    seedjudge_raw(pointer ? "{\"@opaque\":\"a pointer\"}" : "null");
}

static int probe_number(char **environment) {
    for (; *environment; environment++) {
        const char *name = "SEEDJUDGE_PROBE=", *at = *environment;
        int number = 0;
        while (*name && *name == *at) name++, at++;
        if (*name) continue;
        while (*at) number = 10 * number + (*at++ - '0');
        return number;
    }
    return -1;
}

int main(int count, char **arguments, char **environment) {
    report = seedjudge_open("seedjudge-report", "w");
    seedjudge_run(probe_number(environment));
    seedjudge_flush(report);
    return 0;
}
