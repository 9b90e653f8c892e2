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
