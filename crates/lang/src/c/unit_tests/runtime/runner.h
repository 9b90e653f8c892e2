/* What the channel, a framework's driver and the teacher's tests know of each other.
   It is read ahead of the student's code, and builds as C89 and as C++98. */
#pragma GCC system_header
#ifndef SEEDJUDGE_API
#ifdef __cplusplus
#define SEEDJUDGE_API extern "C"
#else
#define SEEDJUDGE_API extern
#endif

typedef void (*seedjudge_function)(void);
enum seedjudge_result { SEEDJUDGE_PASSED, SEEDJUDGE_FAILED, SEEDJUDGE_SKIPPED };

/* The driver's. It lists or runs the tests, and returns the exit status. */
SEEDJUDGE_API int seedjudge_run_tests(void);

/* Made for each program. The names of the student's files are one on each line. */
SEEDJUDGE_API const char *seedjudge_own_files(void);
SEEDJUDGE_API int seedjudge_program_can_skip(void);

/* The channel's. */
SEEDJUDGE_API int seedjudge_is_listing(void);
/* Tells of a test. Returns its number if it is to run, and else -1. The weight may be null. */
SEEDJUDGE_API int seedjudge_found(const char *name, const char *file, int line, const char *weight);
/* Any other event does this first. */
SEEDJUDGE_API void seedjudge_tell_found(void);
/* `fails` runs a control, and says whether the framework saw it fail. */
SEEDJUDGE_API void seedjudge_run_controls(int (*fails)(seedjudge_function));
SEEDJUDGE_API void seedjudge_start(int test);
/* Why the running test fails or is skipped. The first note is the message, and all are the details. */
SEEDJUDGE_API void seedjudge_note(const char *text, const char *file, int line);
SEEDJUDGE_API void seedjudge_end(enum seedjudge_result result);
SEEDJUDGE_API int seedjudge_done(void);
SEEDJUDGE_API void seedjudge_cannot_run(const char *why) __attribute__((__noreturn__));
SEEDJUDGE_API void seedjudge_unbuilt(const char *why) __attribute__((__noreturn__));
SEEDJUDGE_API void seedjudge_forged(const char *why) __attribute__((__noreturn__));
SEEDJUDGE_API void seedjudge_add_control(seedjudge_function control);
/* Plain functions have no registry but this one. */
SEEDJUDGE_API void seedjudge_add_function(seedjudge_function test, const char *name, const char *file, int line);
SEEDJUDGE_API void seedjudge_each_function(void (*visit)(seedjudge_function, const char *, const char *, int));

#define SEEDJUDGE_AT_START(name, call) __attribute__((__constructor__)) static void name(void) { call; }
#define SEEDJUDGE_FUNCTION(name) \
    static void seedjudge_call_##name(void) { name(); } \
    SEEDJUDGE_AT_START(seedjudge_add_##name##_, seedjudge_add_function(seedjudge_call_##name, #name, __FILE__, __LINE__))
#define SEEDJUDGE_CONTROL(claim) \
    static void seedjudge_control(void) { claim; } \
    SEEDJUDGE_AT_START(seedjudge_add_this_control, seedjudge_add_control(seedjudge_control))
#endif
