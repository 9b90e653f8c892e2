//! What a teacher's tests may hold: helpers, data, and frameworks that are refused.

use crate::harness::{Course, case_verdicts, grade_of};

const PROBLEM: &str = "[[group]]\nname = 'unit'\npoints = 100\ntests = 'tests/'";

#[test]
fn helpers_are_no_cases_and_data_is_found_from_both_folders() {
    let course = Course::new();
    course.write("p.toml", PROBLEM).write("tests/n.txt", "3");
    course.write("class/ada/lab.c", "int twice(int n) { return n * n; }");
    course.write(
        "tests/t.c",
        r#"#include <assert.h>
        #include <stdio.h>
        int twice(int);
        int test_near(void) { return fgetc(fopen("n.txt", "r")) - '0'; }
        int test_far(void) { return fgetc(fopen("tests/n.txt", "r")) - '0'; }
        static int less(int by) { return test_far() - by; }
        void test_three(void) { assert(twice(test_near()) == 6); }
        void test_two(void) { assert(twice(less(1)) == 4); }
        int test_data(void) { assert(test_near() == 3); return 0; }
        int main(void) { test_three(); test_two(); return test_data(); }"#,
    );
    let gradebook = course.run("grade class -p p.toml --json -").json();
    assert_eq!(case_verdicts(grade_of(&gradebook, "ada")), ["WA", "AC", "AC"]);
}

#[test]
fn an_unsupported_framework_is_refused_with_the_cause() {
    for (suite, header, text, cause) in [
        ("t.c", "unity_fixture.h", "", "Unity's fixture extension is not supported"),
        ("t.cpp", "catch.hpp", "/*\n *  Catch v1.12.2\n */", "catch.hpp is Catch 1"),
        ("t.cpp", "gtest/gtest.h", "", "a copy of GoogleTest (gtest/gtest.h)"),
    ] {
        let course = Course::new();
        course.write("p.toml", PROBLEM).write("class/ada/lab.c", "int one = 1;");
        course.write(&format!("tests/{header}"), text);
        course.write(&format!("tests/{suite}"), format!("#include \"{header}\"\nTEST(A, b) {{}}"));
        course.run("grade class -p p.toml").exits(2).says(cause);
    }
}
