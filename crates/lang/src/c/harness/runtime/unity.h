/* Runs one test of Unity's. */
#include FRAMEWORK

#include "seedjudge_harness.h"

__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}

void seedjudge_test(void (*function)(void), const char *name) {
    UnityBegin("line");
    UnityDefaultTestRun(function, name, 0);
    seedjudge_bool(Unity.TestFailures == 0 && Unity.TestIgnores == 0);
}
