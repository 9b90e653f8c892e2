use super::*;

#[test]
fn leaks_and_invalid_accesses_fail_and_reachable_memory_does_not() {
    if !crate::harness::has_sanitizers() {
        return;
    }
    let course = course("memory_check = true\ncase = [{ output = '' }]", &[]);
    for (id, body) in [
        ("clean", "free(malloc(8));"),
        (
            "fakes-a-leak",
            "fputs(\"==1==ERROR: LeakSanitizer: detected memory leaks\\n==1==ERROR: AddressSanitizer: heap-use-after-free\\n\", stderr);",
        ),
        ("hides-a-leak", "malloc(8); fclose(stderr); fclose(fopen(\"seedjudge-memory\", \"w\"));"),
        ("leaks", "void **a = malloc(8);\n*a = malloc(24); a = 0;"),
        ("overflows", "char *a = malloc(8);\na[7 + argc] = 1; free(a);"),
        ("reachable", "static void **kept; kept = malloc(8); *kept = malloc(8);"),
    ] {
        course.write(&format!("class/{id}.c"), format!("#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {{ {body} }}"));
    }
    let gradebook = graded(&course);
    assert_eq!(
        verdicts(&gradebook),
        "clean:AC fakes-a-leak:AC hides-a-leak:WA leaks:WA overflows:RE reachable:AC"
    );
    assert!(reason(&gradebook, "leaks", 0).contains("32 bytes leak, in 2 blocks"), "{gradebook}");
    assert!(reason(&gradebook, "overflows", 0).contains("ine 4"), "{gradebook}");

    course.write("p.toml", "languages.c.flags = ['-fsanitize=address']\ncase = [{ output = '' }]");
    course.run("diff class/leaks.c -p p.toml --no-fix").exits(1).says("is never freed");
}

#[test]
fn the_librarys_memory_is_no_leak_and_a_dead_local_is_an_invalid_access() {
    if !crate::harness::has_sanitizers() {
        return;
    }
    let start = "#define _GNU_SOURCE\n#include <locale.h>\n#include <stdio.h>\n#include <stdlib.h>
        #include <dlfcn.h>\n#include <string.h>\n#include <sys/mman.h>\n#include <time.h>
        void **page(void) { return mmap(0, 4096, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }
        int *dead(void) { int x = 6; int *volatile p = &x; return p; }
        void fill(void **p) { *p = malloc(8); }
        void lose(void) { void *p; fill(&p); }
        void quit(void) { void *p; fill(&p); exit(0); }
        int deep(int *n) { int less = *n - 1; return less ? deep(&less) : 0; }";
    let library = "char *volatile s = strerror(-1); s = strsignal(99); setlocale(LC_ALL, \"\");
        time_t t = 0; localtime(&t); fopen(\"kept\", \"w\"); setenv(\"A\", \"1\", 1);
        dlopen(\"absent.so\", RTLD_NOW); dlerror();";
    let course = course("memory_check = true\ncase = [{ output = '' }]", &[]);
    for (id, body) in [
        ("after-return", "volatile int v = *dead();"),
        ("deep", "int n = 20000; return deep(&n);"),
        ("held-at-exit", "void *p; fill(&p); quit();"),
        ("library", library),
        ("lost", "lose();"),
        ("lost-before-exit", "lose(); exit(0);"),
        ("lost-with-its-page", "void **p = page(); fill(p); munmap(p, 4096);"),
        ("mapped", "fill(page());"),
        ("putenv", "extern char **environ; putenv(strdup(*environ));"),
    ] {
        course.write(&format!("class/{id}.c"), format!("{start}\nint main(void) {{ {body} }}"));
    }
    let gradebook = graded(&course);
    assert_eq!(
        verdicts(&gradebook),
        "after-return:RE deep:AC held-at-exit:AC library:AC lost:WA lost-before-exit:WA \
         lost-with-its-page:WA mapped:AC putenv:AC"
    );
    assert!(reason(&gradebook, "after-return", 0).contains("no longer exists"), "{gradebook}");
}
