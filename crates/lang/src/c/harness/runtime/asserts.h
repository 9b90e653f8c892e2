/* Runs one function that tests with `assert`. */
#include <stdio.h>
#include <unistd.h>

#include "seedjudge_harness.h"

/* The student may have written an `fflush`. */
SEEDJUDGE_EXTERN int seedjudge_flush(FILE *file) __asm__("fflush_unlocked");

/* What `assert` calls, in glibc and in musl. */
SEEDJUDGE_EXTERN void __assert_fail(const char *claim, const char *file, unsigned line, const char *function) {
    seedjudge_raw("!`");
    seedjudge_raw(claim);
    seedjudge_raw("` does not hold");
    seedjudge_flush(NULL);
    _exit(1);
}

void seedjudge_test(void (*function)(void), const char *name) {
    function();
    seedjudge_bool(1);
}
