//! A call reaches the function that `gcc *.c` would link, and the harness reaches none by mistake.

use super::*;

const TWICE: &str = "int twice(int n) { return 2 * n; }\n";
const MAIN: &str = "int main(void) { return 0; }\n";

fn assert_all(problem: &str, files: &[(&str, &str)], expected: &[(&str, &str)]) {
    let gradebook = graded(&course(problem, files));
    let found: Vec<_> = expected.iter().map(|(id, _)| (*id, cases(&gradebook, id))).collect();
    let expected: Vec<_> = expected.iter().map(|&(id, it)| (id, it.to_owned())).collect();
    assert_eq!(found, expected, "{gradebook}");
}

#[test]
fn a_function_is_found_wherever_the_compiler_would_find_it() {
    let (both, other) = (format!("{TWICE}{MAIN}"), "int other(void) { return 1; }\n");
    assert_all(
        "case = [{ call = 'twice(4)', returns = 8 }]",
        &[
            ("class/unused/main.c", &format!("static {both}")),
            ("class/unused/old.h", "#include \"main.c\"\n"),
            ("class/unused/other.c", other),
            ("class/static/main.c", MAIN),
            ("class/static/old.h", "#include \"twice.c\"\n"),
            ("class/static/twice.c", &format!("static {TWICE}")),
            ("class/dead/main.c", &both),
            ("class/dead/other.c", &format!("#if 0\n#include \"main.c\"\n#endif\n{other}")),
            ("class/used/main.c", &both),
            ("class/used/all.h", "#include \"main.c\"\n"),
            ("class/used/other.c", "#include \"all.h\"\n"),
            ("class/hidden/main.c", MAIN),
            ("class/hidden/twice.c", &format!("static int twice(int);\n{TWICE}")),
            (
                "class/namesake/main.c",
                &format!("static int twice(int);\nint twice(int n) {{ return n; }}\n{MAIN}"),
            ),
            ("class/namesake/twice.c", TWICE),
        ],
        &[
            ("unused", "AC"),
            ("static", "AC"),
            ("dead", "AC"),
            ("used", "AC"),
            ("hidden", "AC"),
            ("namesake", "AC"),
        ],
    );
}

#[test]
fn the_library_does_not_answer_for_a_source_under_a_dead_include() {
    let main = format!("#include <string.h>\n#if 0\n#include \"length.c\"\n#endif\n{MAIN}");
    let length = |start| {
        format!(
            "#include <stddef.h>\nsize_t strlen(const char *s) {{ size_t n = {start}; while (*s++) n++; return n; }}\n"
        )
    };
    assert_all(
        "case = [{ call = 'strlen(\"abc\")', returns = 3 }]",
        &[
            ("class/right/main.c", &main),
            ("class/right/length.c", &length(0)),
            ("class/wrong/main.c", &main),
            ("class/wrong/length.c", &length(1)),
        ],
        &[("right", "AC"), ("wrong", "WA")],
    );
}

#[test]
fn the_harness_calls_no_namesake_of_a_library_function() {
    let names = ["vfprintf", "setvbuf", "fopen64", "fflush_unlocked", "fopen", "fflush", "write"];
    let own = names.map(|name| format!("int {name}(void) {{ __builtin_trap(); }}\n")).concat();
    assert_all(
        "case = [{ call = 'twice(4)', returns = 8 }, { call = 'twice(1) / 4.0', returns = 0.5 }]",
        &[("class/own.c", &format!("{own}{TWICE}"))],
        &[("own", "AC AC")],
    );
}
