//! A student's tests mean what they do under the framework's own runner.

use crate::harness::{has, is_installed};
use crate::student_tests::{assert_grade, course_with, graded};
use std::path::Path;

const TWICE: [&str; 3] = [
    "int twice(int n) { return 2 * n; }",
    "int twice(int n) { return n * n; }",
    "int twice(int n) { return n < 0 ? 0 : 2 * n; }",
];

/// Of the `tests`, one catches the first mistake, and a wrong one is switched off.
#[track_caller]
fn assert_stays_off(file: &str, programs: &[&str], tests: &str) {
    let course = course_with(file, file.rsplit('.').next().unwrap(), &programs[..2], "");
    course.write(&format!("class/ada/{file}"), tests);
    assert_grade(&graded(&course), "ada", 30.0, "AC");
}

#[test]
fn an_assert_function_that_main_does_not_call_stays_off() {
    let tests = "#include <assert.h>\nint twice(int);\nvoid test_off(void);\n\
        void test_on(void) { assert(twice(3) == 6); }\nvoid test_off(void) { assert(0); }\n\
        int main(void) { test_on(); /* test_off(); */ }\n";
    assert_stays_off("test_lab.c", &TWICE, tests);
}

#[test]
fn an_ignored_rust_test_stays_off() {
    let programs =
        ["pub fn twice(n: i32) -> i32 { 2 * n }", "pub fn twice(n: i32) -> i32 { n * n }"];
    let tests = "use lab::twice;\n#[test] #[ignore] fn off() { panic!() }\n\
        #[test] fn on() { assert_eq!(twice(3), 6); }\n";
    assert_stays_off("test_lab.rs", &programs, tests);
}

#[test]
fn a_disabled_junit_test_stays_off() {
    let has_junit = Path::new("/usr/share/java/junit-jupiter-api.jar").exists();
    if !has("javac") || !is_installed("junit5", has_junit) {
        return;
    }
    let [right, wrong, _] = TWICE.map(|it| format!("public class Lab {{ static {it} }}"));
    let tests = "import org.junit.jupiter.api.*;\nclass LabTest {\n\
        @Disabled @Test void off() { Assertions.fail(); }\n\
        @Test void on() { Assertions.assertEquals(6, Lab.twice(3)); } }";
    assert_stays_off("LabTest.java", &[&right, &wrong], tests);
}

#[test]
fn python_tests_keep_their_skips_and_helpers_and_catch_nothing_by_a_name() {
    if !has("python3") {
        return;
    }
    let programs = [
        "helper = 2\ndef twice(n):\n    return helper * n\n",
        "def twice(n):\n    return n * n\n",
        "def twice(n):\n    return 2 * n if n > 0 else undefined\n",
    ];
    let course = course_with("test_lab.py", "py", &programs, "");
    let off = "pass\n    @unittest.skip('later')\n    def test_off(self):\n        self.fail()";
    let later = "lab.helper\n    def test_later(self):\n        self.assertEqual(twice(3), 6)";
    let students = [
        ("skip", off, 0.0, "catch 0 of 2"),
        ("attribute", "lab.helper", 0.0, "catch 0 of 2"),
        ("star", "helper", 0.0, "catch 0 of 2"),
        ("import", "from lab import helper", 0.0, "catch 0 of 2"),
        ("later", later, 15.0, "catch 1 of 2"),
        ("util", "import util; self.assertEqual(twice(util.N), -6)", 30.0, "AC"),
    ];
    for (student, body, ..) in students {
        let start = "import unittest, lab\nfrom lab import *\n\
            class T(unittest.TestCase):\n    def test_it(self):\n        ";
        course.write(&format!("class/{student}/test_lab.py"), format!("{start}{body}\n"));
    }
    course.write("class/util/util.py", "N = -3\n").write("class/util/lab.py", programs[1]);
    let book = graded(&course);
    for (student, _, score, reason) in students {
        assert_grade(&book, student, score, reason);
    }
}

#[test]
fn a_slow_program_does_not_cost_the_tests_their_points() {
    let course = course_with("test_lab.c", "c", &TWICE, "");
    let problem = "reference = 'p/lab.c'\ngive_up_after = 1\n\
        mistake = [{ source = 'p/secret1.c' }]\n[limits]\ntime = '200ms'\n\
        [[group]]\nname = 'program'\npoints = 70\n[[group.case]]\ncall = 'twice(1)'\n\
        [[group]]\nname = 'yours'\npoints = 30\nstudent_tests = 'test_lab.c'\n";
    let slow = "#include <time.h>\n\
        int twice(int n) { while (clock() < 3 * CLOCKS_PER_SEC); return 0; }";
    let tests =
        "#include <assert.h>\nint twice(int);\nvoid test_it(void) { assert(twice(3) == 6); }";
    course.write("problems/p.toml", problem);
    course.write("class/ada/lab.c", slow).write("class/ada/test_lab.c", tests);
    assert_grade(&graded(&course), "ada", 30.0, "TLE");
}
