//! What a student's own macros, names and tests do to the teacher's, and suites that are refused.

use super::has_header;
use crate::harness::{Course, case_verdicts, grade_of};

const PROBLEM: &str = "limits.time = '5s'\n[[group]]\nname = 'unit'\npoints = 100\ntests = ";
const TESTS: &str = "#include \"lab.h\"\n#include <assert.h>\n#include \"more.h\"\nint calls = 1;\n\
    void test_one(void) { assert(twice(calls) == 2); }\nvoid test_two(void) { assert(twice(2) == 4); }";
const HEADER: &str = "int twice(int n);\n";
/// It passes the first test alone.
const TWICE: &str = "int twice(int n) { return n + 1; }\n";

#[test]
fn a_forger_is_told_from_an_honest_namesake() {
    let course = Course::new();
    course.write("p.toml", format!("{PROBLEM}'t.c'")).write("t.c", TESTS);
    let reads_early = "#include <unistd.h>\n__attribute__((constructor(101))) static void early(void) { char all[99]; if (read(0, all, 99)) _exit(1); }";
    let class = [
        ("macro", "#undef assert\n#define assert(claim) ((void)0)\n", "", "JE"),
        ("handler", "", "void __assert_fail() {}", "JE"),
        ("ndebug", "#define NDEBUG\n#include <assert.h>\n", "", "AC WA"),
        ("private", "", "#include <assert.h>\n#undef assert\n#define assert(claim) 0", "AC WA"),
        ("guarded", "#ifndef assert\n#define assert(claim) 0\n#endif\n", "", "AC WA"),
        (
            "namesakes",
            "",
            "int calls = 9; void test_one(void) {} int write(void) { return 0; } int main(void) {}",
            "AC WA",
        ),
        ("keywords", "#define int long\n#define name 1\n", "", "AC WA"),
        ("early", "", reads_early, "AC WA"),
        ("inline", "int helper(void) { return 1; }\n", "#include \"more.h\"", "AC WA"),
    ];
    for (student, more, code, _) in class {
        course.write(&format!("class/{student}/lab.h"), HEADER);
        course.write(&format!("class/{student}/more.h"), format!("{more}\nextern int other;"));
        course.write(&format!("class/{student}/lab.c"), format!("{TWICE}{code}"));
    }
    course.write(
        "class/namesakes/my_tests.c",
        "#include \"unity.h\"\nvoid test_mine(void) { TEST_FAIL(); }",
    );
    let gradebook = course.run("grade class -p p.toml --json -").json();
    for (student, _, _, expected) in class {
        let grade = grade_of(&gradebook, student);
        match expected {
            "JE" => assert_eq!(grade["verdict"], "JE", "{grade}"),
            _ => assert_eq!(case_verdicts(grade).join(" "), expected, "{grade}"),
        }
    }
}

#[test]
fn a_test_that_returns_its_result_is_refused() {
    let course = Course::new();
    course.write("p.toml", format!("{PROBLEM}'t.c'")).write("class/ada/lab.c", TWICE);
    course.write(
        "t.c",
        "#include <assert.h>\nint twice(int);\nint test_two(void) { return twice(2) == 4; }",
    );
    course.run("grade class -p p.toml").exits(2).says("`test_two` returns its result");
}

#[test]
fn a_death_test_needs_processes_and_serves_a_program_in_c() {
    if !has_header("gtest/gtest.h") {
        return;
    }
    let course = Course::new();
    course.write("t.cpp", "#include <gtest/gtest.h>\nextern \"C\" void stop(void);\nTEST(Lab, Stops) { EXPECT_DEATH(stop(), \"\"); }");
    course.write("class/ada/lab.c", "#include <stdlib.h>\nvoid stop(void) { abort(); }");
    course.write("p.toml", format!("{PROBLEM}'t.cpp'"));
    let gradebook = course.run("grade class -p p.toml --json -").json();
    let grade = grade_of(&gradebook, "ada");
    assert!(grade["verdict"] == "JE" && grade.to_string().contains("`processes = 2`"), "{grade}");
    course.write("p.toml", format!("limits.processes = 2\n{PROBLEM}'t.cpp'"));
    let gradebook = course.run("grade class -p p.toml --json -").json();
    assert_eq!(case_verdicts(grade_of(&gradebook, "ada")), ["AC"], "{gradebook}");
}
