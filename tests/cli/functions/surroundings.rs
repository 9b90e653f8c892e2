//! A right function passes, whatever else is in the program or among the flags.

use super::*;

const ADD: &str = "int add(int a, int b) { return a + b; }\n";
const CALL: &str = r#"case = [{ call = "add(2, 3)", returns = 5 }]"#;

#[test]
fn a_source_is_built_once_whether_or_not_its_include_is_reached() {
    let main = "#include <stdio.h>\nint add(int, int);\nint main() { printf(\"%d\", add(2, 3)); }";
    let dead = format!("#if 0\n#include \"add.c\"\n#endif\n{main}");
    let mixed = format!("#include \"live.c\"\n#ifdef ONE\n#include \"add.c\"\n#endif\n{main}");
    let twice = "int twice(int n) { return 2 * n; }\n";
    let both = format!("{ADD}{twice}");
    let course = course(
        r#"case = [{ input = "", output = "5" }, { call = "twice(2)", returns = 4 }]"#,
        &[
            ("class/dead/main.c", &dead),
            ("class/dead/add.c", &both),
            ("class/header/main.c", main),
            ("class/header/all.h", "#include \"add.c\"\n"),
            ("class/header/add.c", &both),
            ("class/mixed/main.c", &mixed),
            ("class/mixed/live.c", twice),
            ("class/mixed/add.c", ADD),
            ("class/lacking/main.c", &dead),
            ("class/lacking/add.c", twice),
        ],
    );
    let gradebook = graded(&course);
    for id in ["dead", "header", "mixed"] {
        assert_eq!(cases(&gradebook, id), "AC AC", "{}", grade_of(&gradebook, id));
    }
    assert!(!cases(&gradebook, "lacking").starts_with("AC"));
}

#[test]
fn code_runs_in_the_unit_that_sees_what_it_uses_and_no_static_namesake() {
    let main = "#define N 2\ntypedef int Num;\nint main() {}";
    let course = course(
        r#"case = [
            { call = "add(2, 3)", returns = 5 },
            { code = 'Num v[N] = {2, 3}; printf("%d", add(v[0], v[1]));', output = "5" },
        ]"#,
        &[
            ("class/c/aaa.c", "static int add(int a, int b) { return 0; }"),
            ("class/c/add.c", ADD),
            ("class/c/main.c", main),
            ("class/cpp/aaa.cpp", "namespace { int add(int a, int b) { return 0; } }"),
            ("class/cpp/add.cpp", ADD),
            ("class/cpp/main.cpp", main),
        ],
    );
    let gradebook = graded(&course);
    for id in ["c", "cpp"] {
        assert_eq!(cases(&gradebook, id), "AC AC", "{}", grade_of(&gradebook, id));
    }
}

#[test]
fn a_students_own_library_functions_do_not_serve_the_harness() {
    let names = ["fputs", "fprintf", "fwrite", "getenv", "fopen", "fclose", "sscanf", "strlen"];
    let own = names.map(|name| format!("int {name}(void) {{ __builtin_trap(); }}\n")).concat();
    let program = format!("{own}{ADD}const char *name(void) {{ return \"ab\"; }}");
    let problem =
        r#"case = [{ call = "add(2, 3)", returns = 5 }, { call = "name()", returns = "ab" }]"#;
    let gradebook = graded(&course(problem, &[("class/own.c", &program)]));
    assert_eq!(cases(&gradebook, "own"), "AC AC", "{gradebook}");
}

#[test]
fn java_7_binds_the_student_and_not_the_harness() {
    if !has("javac") {
        return;
    }
    let old = format!("class Old {{ static {ADD} }}");
    let new = format!("class New {{ Runnable r = () -> {{}}; static {ADD} }}");
    let problem = format!("{CALL}\n[languages.java]\nflags = [\"--release\", \"7\"]");
    let gradebook =
        graded(&course(&problem, &[("class/old.java", &old), ("class/new.java", &new)]));
    // Since JDK 20, javac has no such release.
    if grade_of(&gradebook, "old")["verdict"] != "JE" {
        assert_eq!(cases(&gradebook, "old"), "AC", "{gradebook}");
        assert_eq!(grade_of(&gradebook, "new")["verdict"], "CE", "{gradebook}");
    }
}
