/* Speaks to the grader for every framework. It gets none of a problem's flags, and allocates
   nothing, so that a memory check sees the program alone. */
#include <fcntl.h>
#include <stdio.h>

/* A student may have written a `read` or a `write`. glibc has a reserved name for each. */
#ifdef __GLIBC__
#define LIBRARY(name, reserved) __asm__(reserved)
#else
#define LIBRARY(name, reserved) __asm__(name)
#endif
long read_bytes(int, void *, unsigned long) LIBRARY("read", "__read");
long write_bytes(int, const void *, unsigned long) LIBRARY("write", "__write");
int open_file(const char *, int, ...) LIBRARY("open", "__open");
int close_file(int) LIBRARY("close", "__close");
int control_file(int, int, ...) LIBRARY("fcntl", "__fcntl");
int open_pipe(int *) LIBRARY("pipe", "__pipe");
int process_id(void) LIBRARY("getpid", "__getpid");
int flush(FILE *) LIBRARY("fflush", "_IO_fflush");
int set_buffer(FILE *, char *, int, size_t) LIBRARY("setvbuf", "_IO_setvbuf");
_Noreturn void _exit(int);

/* The socket is moved past the descriptors that a program opens by itself. */
enum { SOCKET_FROM = 51, MOST_TESTS = 10000, MOST_UNITS = 1000, ALL_IDS_BYTES = 1 << 20 };
enum { NAME_BYTES = 1000, MESSAGE_BYTES = 1000, DETAILS_BYTES = 6000, LONGEST_ESCAPE = 6, BATCH_BYTES = 1 << 20 };

typedef struct { char *bytes; int room, length; } Text;
#define TEXT(name, room) static char name##_bytes[room + 1]; static Text name = {name##_bytes, room, 0}
TEXT(token, 200);
TEXT(selection, ALL_IDS_BYTES);
TEXT(all_ids, ALL_IDS_BYTES);
TEXT(message, MESSAGE_BYTES);
TEXT(details, DETAILS_BYTES);
TEXT(own_file, NAME_BYTES);
TEXT(event, BATCH_BYTES + LONGEST_ESCAPE * (3 * NAME_BYTES + MESSAGE_BYTES + DETAILS_BYTES));

static int is_batch_open, grader, process, own_line, running, test_count, function_count, control_count;
static const char *ids[MOST_TESTS];
static seedjudge_function controls[MOST_UNITS];
static struct { seedjudge_function run; const char *name, *file; int line; } functions[MOST_TESTS];

static void add_byte(Text *text, char byte) {
    if (text->length < text->room) text->bytes[text->length++] = byte;
    text->bytes[text->length] = 0;
}

static void add(Text *text, const char *more) {
    while (more && *more) add_byte(text, *more++);
}

static void add_number(Text *text, unsigned number) {
    if (number >= 10) add_number(text, number / 10);
    add_byte(text, '0' + number % 10);
}

static void clear(Text *text) { text->bytes[text->length = 0] = 0; }

static int has_line(const char *lines, const char *wanted) {
    while (*lines) {
        const char *rest = wanted;
        while (*rest && *lines == *rest) lines++, rest++;
        if (!*rest && (!*lines || *lines == '\n')) return 1;
        while (*lines && *lines++ != '\n') {}
    }
    return 0;
}

static void add_field(const char *name, const char *value) {
    add(&event, name), add_byte(&event, '"');
    for (; *value; value++) {
        unsigned char byte = *value;
        if (byte >= ' ' && byte != '"' && byte != '\\') {
            add_byte(&event, byte);
            continue;
        }
        add(&event, "\\u00"), add_number(&event, byte / 16), add_byte(&event, "0123456789abcdef"[byte % 16]);
    }
    add_byte(&event, '"');
}

static void begin(const char *kind) {
    seedjudge_tell_found();
    clear(&event), add(&event, token.bytes), add_field("{\"event\":", kind);
}

static void send(void) {
    char answer;
    flush(NULL);
    add(&event, "}\n");
    for (long sent = 0, more; sent < event.length; sent += more)
        if ((more = write_bytes(grader, event.bytes + sent, event.length - sent)) <= 0) _exit(1);
    read_bytes(grader, &answer, 1);
}

void seedjudge_tell_found(void) {
    if (is_batch_open) add(&event, "]"), send();
    is_batch_open = 0;
}

static _Noreturn void stop(const char *kind, const char *why) {
    begin(kind), add_field(",\"why\":", why), send();
    _exit(1);
}

void seedjudge_cannot_run(const char *why) { stop("cannot_run", why); }
void seedjudge_unbuilt(const char *why) { stop("unbuilt", why); }
void seedjudge_forged(const char *why) { stop("forged", why); }
int seedjudge_is_listing(void) { return !selection.length; }

void seedjudge_add_control(seedjudge_function control) {
    if (control_count < MOST_UNITS) controls[control_count++] = control;
}

void seedjudge_add_function(seedjudge_function test, const char *name, const char *file, int line) {
    if (function_count == MOST_TESTS) seedjudge_cannot_run("there are too many tests");
    functions[function_count++] = (__typeof__(*functions)){test, name, file, line};
}

void seedjudge_each_function(void (*visit)(seedjudge_function, const char *, const char *, int)) {
    for (int i = 0; i < function_count; i++)
        visit(functions[i].run, functions[i].name, functions[i].file, functions[i].line);
}

/* The name on one line, with a number if an earlier test has it too. */
static const char *new_id(const char *name) {
    TEXT(id, NAME_BYTES);
    enum { ROOM_FOR_NUMBER = 10 };
    for (int number = 1, is_taken = 1; is_taken; number++) {
        clear(&id);
        for (const char *at = *name ? name : "unnamed"; *at && id.length < NAME_BYTES - ROOM_FOR_NUMBER; at++)
            add_byte(&id, (unsigned char)*at < ' ' ? ' ' : *at);
        if (number > 1) add(&id, " ("), add_number(&id, number), add(&id, ")");
        is_taken = 0;
        for (int i = 0; i < test_count; i++) is_taken |= *ids[i] == *id.bytes && has_line(ids[i], id.bytes);
    }
    if (test_count == MOST_TESTS || all_ids.length + id.length >= all_ids.room)
        seedjudge_cannot_run("there are too many tests");
    const char *kept = all_ids.bytes + all_ids.length;
    add(&all_ids, id.bytes), add_byte(&all_ids, 0);
    return ids[test_count++] = kept;
}

/* The grader allows few events, so tests that are found in a row share one. */
int seedjudge_found(const char *name, const char *file, int line, const char *weight) {
    const char *id = new_id(name);
    if (event.length > BATCH_BYTES) seedjudge_tell_found();
    if (is_batch_open) add(&event, ",");
    else if (seedjudge_is_listing()) begin("listed"), add(&event, ",\"tests\":[");
    else begin("found"), add(&event, ",\"ids\":[");
    is_batch_open = 1;
    if (!seedjudge_is_listing()) {
        add_field("", id);
        return has_line(selection.bytes, id) ? test_count - 1 : -1;
    }
    add_field("{\"id\":", id), add_field(",\"name\":", id), add_field(",\"file\":", file ? file : "");
    add(&event, ",\"line\":"), add_number(&event, line);
    add(&event, ",\"weight\":"), add(&event, weight ? weight : "null"), add(&event, "}");
    return -1;
}

static void forget_notes(void) { clear(&message), clear(&details), clear(&own_file); }

void seedjudge_run_controls(int (*fails)(seedjudge_function)) {
    int passed = !control_count;
    for (int i = 0; i < control_count; i++) passed |= !fails(controls[i]);
    forget_notes();
    begin("control"), add(&event, passed ? ",\"passed\":true" : ",\"passed\":false"), send();
}

void seedjudge_start(int test) { begin("started"), add_field(",\"id\":", ids[running = test]), send(); }

void seedjudge_note(const char *text, const char *file, int line) {
    const char *name = file;
    for (; file && *file; file++)
        if (*file == '/') name = file + 1;
    if (!message.length) {
        add(&message, text);
        if (name && has_line(seedjudge_own_files(), name)) add(&own_file, name), own_line = line;
    }
    if (name && line > 0) add(&details, name), add(&details, ":"), add_number(&details, line), add(&details, ": ");
    add(&details, text), add(&details, "\n");
}

void seedjudge_end(enum seedjudge_result result) {
    /* A child that the program forked has returned into the test. */
    if (process_id() != process) _exit(0);
    begin(result == SEEDJUDGE_PASSED ? "passed" : result == SEEDJUDGE_FAILED ? "failed" : "skipped");
    add_field(",\"id\":", ids[running]);
    if (result == SEEDJUDGE_FAILED) {
        add_field(",\"message\":", message.bytes), add_field(",\"details\":", details.bytes);
        if (own_file.length) add_field(",\"file\":", own_file.bytes), add(&event, ",\"line\":"), add_number(&event, own_line);
    } else if (result == SEEDJUDGE_SKIPPED) {
        add_field(",\"why\":", message.bytes);
        if (seedjudge_program_can_skip()) add(&event, ",\"by_student\":true");
    }
    send(), forget_notes();
}

int seedjudge_done(void) {
    begin("done"), send();
    return 0;
}

static void take_socket(void) {
    if (grader) return;
    for (char byte; read_bytes(0, &byte, 1) == 1 && byte != '\n';) add_byte(&token, byte);
    grader = control_file(0, F_DUPFD_CLOEXEC, SOCKET_FROM), process = process_id();
    /* The pipe's reading end takes the lowest free descriptor. */
    int ends[2];
    close_file(0), open_pipe(ends), close_file(ends[1]);
    int file = open_file(".seedjudge-tests", O_RDONLY);
    for (long more; (more = read_bytes(file, selection.bytes + selection.length, selection.room - selection.length)) > 0;)
        selection.length += more;
    close_file(file);
}

/* This object is linked first, so these come before any constructor of the student's. */
#ifdef __GLIBC__
__attribute__((section(".preinit_array"), used)) static void (*earliest)(void) = take_socket;
#endif

__attribute__((constructor(101))) static void prepare(void) {
    static char buffer[BUFSIZ];
    take_socket();
    /* So that what a test printed is seen when it crashes. */
    set_buffer(stdout, buffer, _IOLBF, sizeof buffer);
}

/* It goes before a `main` that is set aside, which is weak too, and after one that drives the tests. */
__attribute__((weak)) int main(void) { return seedjudge_run_tests(); }
