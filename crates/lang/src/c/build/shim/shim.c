/* Linked into every compiled program, so that rand() is the problem's and not the host's.
   Each symbol is weak: a program that defines its own still links, and uses its own. */
#define WEAK __attribute__((weak))

/* A student may have written a function of the library's. glibc has a reserved name for some. */
#if __has_include(<gnu/libc-version.h>)
#define RESERVED(name) __asm__(name)
#else
#define RESERVED(name)
#endif

#if SEEDJUDGE_RAND_MAX == 32767

static unsigned state = 1;

WEAK void srand(unsigned seed) { state = seed; }

WEAK int rand(void) {
    state = state * 214013u + 2531011u;
    return (int)(state >> 16 & 0x7fff);
}

#else

enum { DEGREE = 31, SEPARATION = 3 };
static unsigned table[DEGREE], position;
static int seeded;

static int step(void) {
    unsigned rear = position;
    position = (rear + 1) % DEGREE;
    return (int)((table[(rear + SEPARATION) % DEGREE] += table[rear]) >> 1);
}

static void fill(unsigned seed) {
    long long word = seed ? (int)seed : 1;
    for (int i = 0; i < DEGREE; i++) {
        table[i] = (unsigned)word;
        word = word * 16807 % 2147483647;
        if (word < 0) word += 2147483647;
    }
    position = 0;
    seeded = 1;
    for (int i = 0; i < 10 * DEGREE; i++) step();
}

static int next(void) {
    if (!seeded) fill(1);
    return step();
}

/* In glibc these four share one state. */
WEAK void srand(unsigned seed) { fill(seed); }
WEAK void srandom(unsigned seed) { fill(seed); }
WEAK int rand(void) { return next(); }
WEAK long random(void) { return next(); }

#endif

/* The C library's own tmpfile() always uses /tmp, which the sandbox closes. */
struct stream;
int mkstemp(char *name);
/* Not `unlink`, which many a linked list has. */
int unlinkat(int folder, const char *name, int flags);
enum { WORKING_FOLDER = -100 };
struct stream *fdopen(int descriptor, const char *mode) RESERVED("_IO_fdopen");

WEAK struct stream *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int descriptor = mkstemp(name);
    if (descriptor < 0) return 0;
    unlinkat(WORKING_FOLDER, name, 0);
    return fdopen(descriptor, "w+b");
}

/* The machine's list of users is closed too. This is the layout of `struct passwd` on Linux. */
#ifdef __linux__
struct user {
    const char *name, *password;
    unsigned id, group;
    const char *full_name, *home, *shell;
};
unsigned getuid(void), getgid(void);
extern char **__environ;

/* Not `getenv`, which a student may have written. `start` ends with the `=`. */
static const char *variable(const char *start) {
    for (char **entry = __environ; entry && *entry; entry++) {
        const char *name = start, *at = *entry;
        while (*name && *name == *at) name++, at++;
        if (!*name) return at;
    }
    return 0;
}

WEAK struct user *getpwuid(unsigned id) {
    static struct user own;
    own = (struct user){"student", "x", id, getgid(), "", variable("HOME="), "/bin/sh"};
    return id == getuid() ? &own : 0;
}

/* Where the input is typed, both streams are buffered by the line, as at a terminal. The C library
   then prints a prompt before it waits, with no fflush. This runs before C++'s constructors. */
extern struct stream *stdin, *stdout;
int setvbuf(struct stream *stream, char *buffer, int mode, __SIZE_TYPE__ size) RESERVED("_IO_setvbuf");

__attribute__((constructor(101))) static void buffer_by_line(void) {
    enum { BY_LINE = 1 };
    if (!variable("SEEDJUDGE_TYPED=")) return;
    setvbuf(stdin, 0, BY_LINE, 0);
    setvbuf(stdout, 0, BY_LINE, 0);
}
#endif
