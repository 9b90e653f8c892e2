/* Drives Unity. The teacher's `main` runs, and each `RUN_TEST` in it comes here. */
#define UnityDefaultTestRun seedjudge_unity_run
#include "unity.h"

static char said[4000];
static unsigned said_length;

static void keep(int byte) {
    if (said_length + 1 < sizeof said) said[said_length++] = (char)byte;
    said[said_length] = 0;
}

#undef UNITY_OUTPUT_CHAR
#undef UNITY_OUTPUT_COLOR
#define UNITY_OUTPUT_CHAR(byte) keep(byte)
#include "unity.c"
#undef UnityDefaultTestRun

__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}

/* Unity says `file:line:test:FAIL: message`. */
static void note_after(const char *mark) {
    char *at;
    while (said_length && said[said_length - 1] == '\n') said[--said_length] = 0;
    for (at = said; *at; at++) {
        unsigned same = 0;
        while (mark[same] && at[same] == mark[same]) same++;
        if (mark[same]) continue;
        for (at += same; *at == ':' || *at == ' ';) at++;
        seedjudge_note(at, 0, 0);
        break;
    }
    seedjudge_note(said, 0, 0);
}

static int fails(seedjudge_function control) {
    int failed;
    if (TEST_PROTECT()) control();
    failed = Unity.CurrentTestFailed != 0;
    Unity.CurrentTestFailed = 0;
    return failed;
}

static void visit(seedjudge_function run, const char *name, const char *file, int line) {
    static int is_controlled;
    UNITY_COUNTER_TYPE failures = Unity.TestFailures, ignores = Unity.TestIgnores;
    int test = seedjudge_found(name, file, line, 0);
    if (test < 0) return;
    if (!is_controlled) seedjudge_run_controls(fails);
    is_controlled = 1;
    said[said_length = 0] = 0;
    Unity.TestFile = file;
    seedjudge_start(test);
    seedjudge_unity_run(run, name, line);
    if (Unity.TestFailures != failures) note_after(":FAIL"), seedjudge_end(SEEDJUDGE_FAILED);
    else if (Unity.TestIgnores != ignores) note_after(":IGNORE"), seedjudge_end(SEEDJUDGE_SKIPPED);
    else seedjudge_end(SEEDJUDGE_PASSED);
}

SEEDJUDGE_API void UnityDefaultTestRun(UnityTestFunction run, const char *name, const int line) {
    visit(run, name, Unity.TestFile, line);
}

/* For tests that leave their `main` to Unity's generator. */
int seedjudge_run_tests(void) {
    UnityBegin("");
    seedjudge_each_function(visit);
    return 0;
}

/* A `main` may end in any way, with or without `UNITY_END`. */
__attribute__((destructor)) static void end_the_list(void) {
    if (seedjudge_is_listing()) seedjudge_done();
    else seedjudge_tell_found();
}
