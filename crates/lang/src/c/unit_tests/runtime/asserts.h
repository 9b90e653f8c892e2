/* Drives functions that test with `assert`, one in each process. */
SEEDJUDGE_API void _exit(int status);

static void *before_control[5];
static int is_in_control, is_in_test;

/* What `assert` calls, in glibc and in musl. Weak, so that a forger links and is told apart. */
SEEDJUDGE_API __attribute__((weak)) void __assert_fail(const char *claim, const char *file, unsigned line, const char *function) {
    static char text[1000];
    const char *parts[3], *at;
    unsigned part, length = 0;
    if (is_in_control) __builtin_longjmp(before_control, 1);
    /* Outside a test there is none to fail. */
    if (!is_in_test) __builtin_trap();
    parts[0] = "`", parts[1] = claim, parts[2] = "` does not hold";
    for (part = 0; part < 3; part++)
        for (at = parts[part]; *at && length + 1 < sizeof text; at++) text[length++] = *at;
    seedjudge_note(text, file, line);
    seedjudge_end(SEEDJUDGE_FAILED);
    _exit(1);
}

static int fails(seedjudge_function control) {
    if (__builtin_setjmp(before_control)) return 1;
    control();
    return 0;
}

static void visit(seedjudge_function run, const char *name, const char *file, int line) {
    int test = seedjudge_found(name, file, line, 0);
    if (test < 0) return;
    is_in_control = 1;
    seedjudge_run_controls(fails);
    is_in_control = 0;
    seedjudge_start(test);
    is_in_test = 1;
    run();
    is_in_test = 0;
    seedjudge_end(SEEDJUDGE_PASSED);
}

int seedjudge_run_tests(void) {
    seedjudge_each_function(visit);
    return seedjudge_done();
}
