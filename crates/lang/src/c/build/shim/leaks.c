/* Finds leaks when a program ends, beside AddressSanitizer, whose own leak checker needs ptrace.
 *
 * A block has leaked when nothing points into it from a global, from a frame that is still live,
 * from the program's own mappings or from a block that has not leaked. Everything is reported in
 * a file of its own, so that nothing that the program prints can pass for a report. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The sanitizer's interface. Some distributions leave its headers out. */
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
void __sanitizer_set_report_fd(void *descriptor);
void __sanitizer_symbolize_pc(void *address, const char *format, char *text, size_t size);
size_t __asan_get_alloc_stack(void *block, void **frames, size_t count, int *thread);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *stack, void *address, void **start, void **end);

/* glibc has told debuggers the size of a thread's record in this way since 2.34. */
extern const uint32_t _thread_db_sizeof_pthread __attribute__((weak));

int __real_main(int count, char **arguments, char **environment);
_Noreturn void __real_exit(int status);
_Noreturn void __real__exit(int status);
void *__real_mmap(void *start, size_t bytes, int rights, int flags, int file, off_t offset);
int __real_munmap(void *start, size_t bytes);
/* Before glibc 2.34 it is in a library that may be absent. */
char *dlerror(void) __attribute__((weak));

typedef struct {
    uintptr_t start;
    size_t size;
    size_t serial; /* 0 once it is freed. */
    enum { LOST, LOST_WITH_ANOTHER, REACHED } state;
} Block;

enum { FRAMES = 30, THREADS = 4096, MAPPINGS = 4096, LEAST_THREAD_RECORD = 1536 };
/* The sanitizer's stack has a header, and 11 parts of the size that leaks.rs sets. */
enum { FAKE_STACK_BYTES = 12 << 16, LEAST_FAKE_FRAME = 64 };

/* In mapped memory, which is never searched for pointers. A hash table until the program ends. */
static Block *blocks;
static size_t room, used, serial;
static size_t *pending, pending_count;
static char lock, has_ended;

static struct { char *start; size_t bytes; } mappings[MAPPINGS];
static size_t mapping_count;

static int report, threads[THREADS], thread_count;
static __thread char is_known_thread;
static pid_t process;
static char **environment_end, *stack_end, *live_stack;
static uintptr_t loader_start, loader_end;

static void *mapped(size_t bytes) {
    void *memory = __real_mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) __real__exit(1);
    return memory;
}

static Block *slot_of(uintptr_t start) {
    size_t index = (start * 0x9e3779b97f4a7c15u >> 32) & (room - 1);
    while (blocks[index].start && blocks[index].start != start) index = (index + 1) & (room - 1);
    return &blocks[index];
}

/* Drops the freed blocks, and leaves the table a quarter full at most. */
static void rebuild(void) {
    Block *old = blocks;
    size_t old_room = room;
    used = 0;
    for (size_t i = 0; i < old_room; i++) used += old[i].serial != 0;
    for (room = 1024; room < used * 4;) room *= 2;
    blocks = mapped(room * sizeof *blocks);
    for (size_t i = 0; i < old_room; i++)
        if (old[i].serial) *slot_of(old[i].start) = old[i];
    if (old) __real_munmap(old, old_room * sizeof *old);
}

static void note(const volatile void *start, size_t size, int is_allocated) {
    while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) sched_yield();
    if (!is_known_thread && thread_count < THREADS) threads[thread_count++] = syscall(SYS_gettid);
    is_known_thread = 1;
    if (!has_ended) {
        if (used * 2 >= room) rebuild();
        Block *slot = slot_of((uintptr_t)start);
        used += !slot->start;
        *slot = (Block){(uintptr_t)start, size, is_allocated ? ++serial : 0, LOST};
    }
    __atomic_clear(&lock, __ATOMIC_RELEASE);
}

static void on_malloc(const volatile void *start, size_t size) { note(start, size, 1); }
static void on_free(const volatile void *start) { note(start, 0, 0); }

static int by_address(const void *left, const void *right) {
    uintptr_t a = ((const Block *)left)->start, b = ((const Block *)right)->start;
    return (a > b) - (a < b);
}

static Block *block_around(uintptr_t address) {
    size_t low = 0, high = used;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (blocks[middle].start <= address) low = middle + 1;
        else high = middle;
    }
    Block *block = low ? &blocks[low - 1] : 0;
    return block && (address == block->start || address < block->start + block->size) ? block : 0;
}

static void mark(Block *block, int state) {
    block->state = state;
    if (state == REACHED) pending[pending_count++] = block - blocks;
}

/* Marks each lost block that a word in this memory points into. */
static void search(const void *start, size_t bytes, int state) {
    uintptr_t end = (uintptr_t)start + bytes, word = sizeof word;
    for (uintptr_t at = ((uintptr_t)start + word - 1) / word * word; at + word <= end; at += word) {
        Block *block = block_around(*(const uintptr_t *)at);
        if (block && block->state == LOST && block->start != (uintptr_t)start) mark(block, state);
    }
}

static int search_globals(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    if (strstr(object->dlpi_name, "/libasan.")) return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            search((void *)start, part->p_memsz, REACHED);
        if (part->p_type == PT_TLS && object->dlpi_tls_data)
            search(object->dlpi_tls_data, part->p_memsz, REACHED);
        if (part->p_type == PT_LOAD && part->p_flags & PF_X && object->dlpi_addr == getauxval(AT_BASE))
            loader_start = start, loader_end = start + part->p_memsz;
    }
    return 0;
}

/* The loader keeps its blocks, such as a thread's table of variables, where we do not look. */
static int is_the_loaders(Block *block) {
    void *frames[2];
    int thread;
    if (__asan_get_alloc_stack((void *)block->start, frames, 2, &thread) < 2) return 1;
    return (uintptr_t)frames[1] >= loader_start && (uintptr_t)frames[1] < loader_end;
}

/* The locals that the sanitizer has moved. Nothing on the real stack need point to their frames. */
static void search_fake_stack(void) {
    char *stack = __asan_get_current_fake_stack();
    for (size_t offset = 0; stack && offset < FAKE_STACK_BYTES; offset += LEAST_FAKE_FRAME) {
        void *start, *end;
        if (__asan_addr_is_in_fake_stack(stack, stack + offset, &start, &end))
            search(start, (char *)end - (char *)start, REACHED), offset = (char *)end - stack - LEAST_FAKE_FRAME;
    }
}

static void mark_reachable(void) {
    dl_iterate_phdr(search_globals, 0);
    search(stack_end, (char *)environment_end - stack_end, REACHED);
    if (live_stack) search(live_stack, stack_end - live_stack, REACHED), search_fake_stack();
    /* A mapping may have a guard page, which could not be read. */
    for (size_t i = 0; i < mapping_count && i < MAPPINGS; i++)
        if (mappings[i].bytes && !mprotect(mappings[i].start, mappings[i].bytes, PROT_READ | PROT_WRITE))
            search(mappings[i].start, mappings[i].bytes, REACHED);
    /* A thread's record holds what pthread_setspecific stores, and the text of strerror. */
    size_t record = &_thread_db_sizeof_pthread ? _thread_db_sizeof_pthread : LEAST_THREAD_RECORD;
    search((void *)pthread_self(), record, REACHED);
    for (size_t next = 0; pending_count || next < used;) {
        if (pending_count) {
            Block *block = &blocks[pending[--pending_count]];
            search((void *)block->start, block->size, REACHED);
        } else if (blocks[next++].state == LOST && is_the_loaders(&blocks[next - 1])) {
            mark(&blocks[next - 1], REACHED);
        }
    }
}

/* Names the first block that no other lost block points to: the head of a list, not a node. */
static void report_leaks(void) {
    size_t bytes = 0, count = 0;
    Block *first = 0;
    for (Block *block = blocks; block < blocks + used; block++)
        if (block->state != REACHED) search((void *)block->start, block->size, LOST_WITH_ANOTHER);
    for (Block *block = blocks; block < blocks + used; block++) {
        if (block->state == REACHED) continue;
        bytes += block->size, count++;
        if (!first || block->state < first->state ||
            (block->state == first->state && block->serial < first->serial))
            first = block;
    }
    if (!first) return;
    dprintf(report, "LEAKED %zu %zu\n", bytes, count);
    void *frames[FRAMES];
    int thread;
    size_t depth = __asan_get_alloc_stack((void *)first->start, frames, FRAMES, &thread);
    for (size_t i = 0; i < depth; i++) {
        char place[512];
        __sanitizer_symbolize_pc((char *)frames[i] + 1, "%S", place, sizeof place);
        dprintf(report, "#%zu %s\n", i, place);
    }
}

/* What such a thread holds cannot be seen, so nothing can be called lost. */
static int has_other_threads(void) {
    for (int i = 0; i < thread_count; i++)
        if (threads[i] != syscall(SYS_gettid) && !syscall(SYS_tgkill, process, threads[i], 0)) return 1;
    return syscall(SYS_gettid) != process;
}

static void check(int status, void *unused) {
    (void)status, (void)unused;
    if (getpid() != process || has_ended) return;
    /* The search does not reach the last message of the loader, and a second call frees it. */
    if (dlerror) dlerror(), dlerror();
    /* A thread that was just joined may not be gone yet. */
    int is_alone = !has_other_threads();
    for (int tries = 0; !is_alone && tries < 50; tries++) usleep(2000), is_alone = !has_other_threads();
    while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) sched_yield();
    has_ended = 1;
    __atomic_clear(&lock, __ATOMIC_RELEASE);
    if (is_alone) {
        used = 0;
        for (size_t i = 0; i < room; i++)
            if (blocks[i].serial) blocks[used++] = blocks[i];
        if (used) qsort(blocks, used, sizeof *blocks, by_address);
        pending = mapped((used + 1) * sizeof *pending);
        if (live_stack == stack_end) live_stack = __builtin_frame_address(0);
        mark_reachable();
        report_leaks();
    }
    dprintf(report, "CHECKED\n");
}

/* Below the frame that ends the program lie only dead ones, whose pointers must not count. */
int __wrap_main(int count, char **arguments, char **environment) {
    int status = __real_main(count, arguments, environment);
    live_stack = 0;
    return status;
}

void __wrap_exit(int status) {
    live_stack = __builtin_frame_address(0);
    __real_exit(status);
}

void __wrap__exit(int status) {
    live_stack = __builtin_frame_address(0);
    check(status, 0);
    __real__exit(status);
}

void __wrap__Exit(int status) { __wrap__exit(status); }
void __wrap_quick_exit(int status) { __wrap__exit(status); }

void *__wrap_mmap(void *start, size_t bytes, int rights, int flags, int file, off_t offset) {
    start = __real_mmap(start, bytes, rights, flags, file, offset);
    if (start == MAP_FAILED || !(flags & MAP_ANONYMOUS) || rights != (PROT_READ | PROT_WRITE)) return start;
    size_t index = __atomic_fetch_add(&mapping_count, 1, __ATOMIC_RELAXED);
    if (index < MAPPINGS) mappings[index].start = start, mappings[index].bytes = bytes;
    return start;
}

int __wrap_munmap(void *start, size_t bytes) {
    for (size_t i = 0; i < mapping_count && i < MAPPINGS; i++)
        if (mappings[i].start < (char *)start + bytes && (char *)start < mappings[i].start + mappings[i].bytes)
            mappings[i].bytes = mappings[i].start < (char *)start ? (char *)start - mappings[i].start : 0;
    return __real_munmap(start, bytes);
}

/* Registered before anything else, so that the check comes after every destructor. */
static void start(int count, char **arguments, char **environment) {
    (void)count;
    int opened = open("seedjudge-memory", O_WRONLY | O_CREAT | O_APPEND, 0600);
    report = fcntl(opened, F_DUPFD_CLOEXEC, 50);
    close(opened);
    __sanitizer_set_report_fd((void *)(intptr_t)report);
    process = getpid();
    live_stack = stack_end = (char *)arguments;
    /* putenv stores a pointer among the variables, which follow the arguments. */
    for (environment_end = environment; *environment_end;) environment_end++;
    on_exit(check, 0);
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

__attribute__((section(".preinit_array"), used)) static void (*starter)(int, char **, char **) = start;
