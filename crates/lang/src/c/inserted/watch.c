#ifndef SEEDJUDGE_WATCH
#define SEEDJUDGE_WATCH
extern int seedjudge_log(int, const char *, ...) __asm__("dprintf");
extern int seedjudge_format(char *, unsigned long, const char *, ...) __asm__("snprintf");
extern int seedjudge_scan(const char *, const char *, ...) __asm__("sscanf");
__attribute__((weak)) long seedjudge_times;
/* Which time this is, or 0 once there have been too many to log. */
static __inline__ long seedjudge_begin(void) {
    if (seedjudge_times > MOST_TIMES) return 0;
    if (++seedjudge_times > MOST_TIMES) return seedjudge_log(2, "\n@more\n"), 0;
    seedjudge_log(2, "\n@time %ld\n", seedjudge_times);
    return seedjudge_times;
}
#define SEEDJUDGE_LOG(format, value) seedjudge_log(2, "\n@value %ld %d " format "\n", time, column, value)
static __inline__ void seedjudge_log_say(long time, int column, const char *it) { SEEDJUDGE_LOG("%s", it); }
static __inline__ void seedjudge_log_signed(long time, int column, long long it) { SEEDJUDGE_LOG("%lld", it); }
static __inline__ void seedjudge_log_unsigned(long time, int column, unsigned long long it) { SEEDJUDGE_LOG("%llu", it); }
/* The short form only if it reads back as the same number: 0.1 stays 0.1, and 1000002.31 is not 1000002. */
#define SEEDJUDGE_REAL(way, type, read, few, all) \
    static __inline__ void seedjudge_log_##way(long time, int column, type it) { \
        char text[40]; \
        type back = 0; \
        seedjudge_format(text, sizeof text, "%.*Lg", few, (long double)it); \
        seedjudge_scan(text, read, &back); \
        if (back != it) seedjudge_format(text, sizeof text, "%.*Lg", all, (long double)it); \
        SEEDJUDGE_LOG("%s", text); \
    }
SEEDJUDGE_REAL(float, float, "%f", 7, 9)
SEEDJUDGE_REAL(double, double, "%lf", 15, 17)
SEEDJUDGE_REAL(long_double, long double, "%Lf", 18, 21)
static __inline__ void seedjudge_log_bool(long time, int column, int it) { SEEDJUDGE_LOG("%s", it ? "true" : "false"); }
static __inline__ void seedjudge_log_char(long time, int column, int it) {
    if (it == '\n' || it == '\t' || it == 0) SEEDJUDGE_LOG("'\\%c'", it == '\n' ? 'n' : it ? 't' : '0');
    else if (it >= ' ' && it <= '~') SEEDJUDGE_LOG("'%c'", it);
    else SEEDJUDGE_LOG("%d", it);
}
static __inline__ void seedjudge_log_text(long time, int column, const char *it, unsigned long size) {
    char text[200];
    unsigned long from, to = 0;
    for (from = 0; from < size && it[from] && to + 2 < sizeof text; from++) {
        if (it[from] == '\n') text[to++] = '\\';
        text[to++] = it[from] == '\n' ? 'n' : it[from];
    }
    text[to] = 0;
    SEEDJUDGE_LOG("\"%s\"", text);
}
static __inline__ int seedjudge_log_test(long time, int column, int it) {
    if (time) seedjudge_log_bool(time, column, it);
    return it;
}
/* A student may define `int` as `long long`. */
typedef int seedjudge_plain_int;
#define SEEDJUDGE_TYPES(X) X(char, char) X(signed char, signed) X(unsigned char, unsigned) \
    X(short, signed) X(seedjudge_plain_int, signed) X(long, signed) X(long long, signed) X(unsigned short, unsigned) \
    X(unsigned, unsigned) X(unsigned long, unsigned) X(unsigned long long, unsigned) \
    X(float, float) X(double, double) X(long double, long_double)
#ifdef __cplusplus
#define SEEDJUDGE_OVERLOAD(type, way) \
    static inline void seedjudge_log_show(long time, int column, type it) { seedjudge_log_##way(time, column, it); }
SEEDJUDGE_TYPES(SEEDJUDGE_OVERLOAD) SEEDJUDGE_OVERLOAD(bool, bool)
/* It takes every other type as it is, so that no conversion of the student's runs. */
template <class Other> static inline void seedjudge_log_show(long, int, const Other &) {}
#define seedjudge_sets_itself(it) __is_class(__typeof__(it))
#else
static __inline__ void seedjudge_log_other(long time, int column, ...) {}
#define SEEDJUDGE_CHOICE(type, way) type: seedjudge_log_##way,
#define seedjudge_log_show(time, column, it) \
    _Generic((it), SEEDJUDGE_TYPES(SEEDJUDGE_CHOICE) _Bool: seedjudge_log_bool, default: seedjudge_log_other)(time, column, it)
#define seedjudge_sets_itself(it) 0
#endif
#endif
#line 1
