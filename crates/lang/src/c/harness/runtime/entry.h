/* The `main` of a harness. It is a unit of its own, so that no macro of the student's reaches it. */
#pragma GCC system_header
#include <stdio.h>

SEEDJUDGE_EXTERN char *seedjudge_getenv(const char *name) __asm__("getenv");

static FILE *report;

void seedjudge_raw(const char *json) { fputs(json, report); }
void seedjudge_bool(int value) { seedjudge_raw(value ? "true" : "false"); }
void seedjudge_char(char value) { seedjudge_bytes(&value, 1); }
void seedjudge_signed(long long value) { fprintf(report, "%lld", value); }
void seedjudge_unsigned(unsigned long long value) { fprintf(report, "%llu", value); }

void seedjudge_real(long double value) {
    if (__builtin_isnan(value)) seedjudge_raw("\"nan\"");
    else if (__builtin_isinf((double)value)) seedjudge_raw(value > 0 ? "\"inf\"" : "\"-inf\"");
    else fprintf(report, "%.16e", (double)value);
}

void seedjudge_bytes(const char *text, unsigned long length) {
    seedjudge_raw("\"");
    for (; length > 0; length--, text++) {
        unsigned char byte = *text;
        fprintf(report, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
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

int main(void) {
    int number = -1;
    sscanf(seedjudge_getenv("SEEDJUDGE_PROBE"), "%d", &number);
    report = fopen("seedjudge-report", "w");
    seedjudge_run(number);
    fclose(report);
    return 0;
}
