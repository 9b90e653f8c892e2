//! The student's own tests, against the reference and the known mistakes.

use crate::harness::{Course, case_verdicts, grade_of, has, is_installed};
use serde_json::Value;

const GROUP: &str = "[[group]]\nname = 'yours'\npoints = 30\n";
const RIGHT_C: &str = "int larger(int a, int b) { int secret = a > b; return secret ? a : b; }";

/// The reference is the first of the `programs`, and the others are the mistakes.
pub fn course_with(tests: &str, ending: &str, programs: &[&str], more: &str) -> Course {
    let course = Course::new();
    let mut problem = format!("reference = 'p/lab.{ending}'\n{GROUP}student_tests = '{tests}'\n");
    course.write(&format!("problems/p/lab.{ending}"), programs[0]);
    for (number, text) in programs.iter().enumerate().skip(1) {
        course.write(&format!("problems/p/secret{number}.{ending}"), text);
        problem += &format!("[[mistake]]\nsource = 'p/secret{number}.{ending}'\nhint = 'secret'\n");
    }
    course.write("problems/p.toml", problem + more);
    course
}

pub fn graded(course: &Course) -> Value {
    let book = course.run("grade class --problem p --json -").json();
    let grades = book["problems"][0]["submissions"].to_string();
    assert!(!grades.contains("secret"), "{grades}");
    book
}

#[track_caller]
pub fn assert_grade(book: &Value, id: &str, score: f64, reason: &str) {
    let grade = grade_of(book, id);
    assert_eq!(grade["score"], score, "{grade}");
    assert!(grade["cases"].to_string().contains(reason), "{grade}");
}

fn c_course(more: &str) -> Course {
    let first = "int larger(int a, int b) { return a; }";
    let crashes = "#include <stdlib.h>\nint larger(int a, int b) { if (a < 0) abort(); return a > b ? a : b; }";
    course_with("test_lab.c", "c", &[RIGHT_C, first, crashes], more)
}

fn c_tests(body: &str) -> String {
    format!("#include <assert.h>\nint larger(int, int);\nvoid test_it(void) {{\n{body}\n}}\n")
}

#[test]
fn tests_in_c_earn_a_share_for_each_mistake_that_they_catch() {
    let course = c_course("");
    course.write("class/all/test_lab.c", c_tests("assert(larger(-1, 2) == 2);"));
    course.write("class/one/test_lab-1.c", c_tests("assert(larger(1, 2) == 2);"));
    course.write("class/wrong/test_lab.c", c_tests("assert(larger(1, 2) == 1);"));
    course.write("class/wrong/lab.c", "int larger(int a, int b) { return a; }");
    course.write("class/slip/test_lab.c", c_tests("assert(larger(1, 2) == 2) oops;"));
    course.write("class/empty/test_lab.c", "#include <assert.h>\n");
    course.write("class/missing/lab.c", "int larger(int a, int b) { return b; }");
    let book = graded(&course);
    assert_grade(&book, "all", 30.0, "mistake 2");
    assert_grade(&book, "one", 15.0, "the tests catch 1 of 2 mistakes");
    assert_grade(&book, "wrong", 0.0, "`test_it` in test_lab.c fails on a right program");
    assert_grade(&book, "slip", 0.0, "test_lab.c");
    assert_grade(&book, "empty", 0.0, "there is no test in it");
    assert_grade(&book, "missing", 0.0, "test_lab.c was not handed in");
    course.run("check p").exits(0).says("left for students' tests to catch");
}

#[test]
fn the_program_and_the_tests_earn_their_points_apart() {
    let course = c_course("[[group]]\npoints = 70\n[[group.case]]\ncall = 'larger(1, 2)'\n");
    for student in ["both", "broken", "like", "tests"] {
        course
            .write(&format!("class/{student}/test_lab.c"), c_tests("assert(larger(-1, 2) == 2);"));
    }
    let right = "int larger(int a, int b) { return a > b ? a : b; }";
    course.write("class/both/lab.c", right).write("class/program/lab.c", right);
    course.write("class/broken/lab.c", "int larger(int a, int b) { return }");
    course.write("class/like/lab.c", "int larger(int a, int b) { return a; }");
    let book = graded(&course);
    assert_eq!(case_verdicts(grade_of(&book, "both")), ["AC"; 3]);
    assert_grade(&book, "broken", 30.0, "the program does not build");
    assert_grade(&book, "like", 30.0, "WA");
    assert_grade(&book, "tests", 30.0, "no program was handed in");
    assert_grade(&book, "program", 70.0, "test_lab.c was not handed in");
    course.run("check p").exits(0);
    course.run("bundle p --out handout").exits(0).says("1 public case");
    let found = course.program("grep").args(["-rE", "secret|mistake", "handout"]).output().unwrap();
    assert_eq!((found.status.code(), &found.stdout[..]), (Some(1), &b""[..]));
}

#[test]
fn tests_in_python_neither_show_the_programs_nor_tell_them_apart() {
    if !has("python3") {
        return;
    }
    let right = "def twice(n):\n    secret = 2\n    return secret * n\n";
    let square = "def twice(n):\n    return n * n  # BUG\n";
    let slow =
        "def twice(n):\n    if n < 0:\n        __import__('time').sleep(30)\n    return 2 * n\n";
    let course =
        course_with("test_lab.py", "py", &[right, square, slow], "[limits]\ntime = '300ms'\n");
    let size = format!("self.assertEqual(len(source), {})", right.len());
    let bodies = [
        ("all", "self.assertEqual(lab.twice(-3), -6)"),
        ("message", "print(source); self.fail(source)"),
        ("name", "pass\nsetattr(T, 'test_' + source.split()[2], lambda self: self.fail())"),
        ("load", "pass\nraise ValueError(source)"),
        ("comment", "self.assertNotIn('BUG', source)"),
        ("path", "self.assertTrue(lab.__file__.endswith('lab.py'))"),
        ("size", &size),
    ];
    for (student, body) in bodies {
        let start = "import unittest, lab\nsource = open(lab.__file__).read()\n\
            class T(unittest.TestCase):\n    def test_it(self):\n        ";
        course.write(&format!("class/{student}/test_lab.py"), format!("{start}{body}\n"));
    }
    let book = graded(&course);
    assert_grade(&book, "all", 30.0, "AC");
    assert_grade(
        &book,
        "message",
        0.0,
        "fails on a right program, so no mistake counts: see line 5",
    );
    assert_grade(&book, "name", 0.0, "a test in test_lab.py fails on a right program");
    assert_grade(&book, "load", 0.0, "does not load with a right program: see line 6");
    assert_grade(&book, "comment", 0.0, "catch 0 of 2");
    assert_grade(&book, "path", 0.0, "catch 0 of 2");
    assert_grade(&book, "size", 0.0, "passes a right program once and then fails one");
}

#[test]
fn tests_in_rust_may_stand_beside_the_students_own_function() {
    let programs =
        ["pub fn twice(n: i32) -> i32 { 2 * n }", "pub fn twice(n: i32) -> i32 { n * n }"];
    let course = course_with("lab.rs", "rs", &programs, "");
    let tests =
        "#[cfg(test)] mod tests { use super::*; #[test] fn six() { assert_eq!(twice(3), 6); } }";
    course.write("class/ada/lab.rs", format!("pub fn twice(_: i32) -> i32 {{ 0 }}\n{tests}"));
    assert_grade(&graded(&course), "ada", 30.0, "AC");
}

#[test]
fn tests_in_junit_catch_a_mistake() {
    let has_junit = std::path::Path::new("/usr/share/java/junit4.jar").exists();
    if !has("javac") || !is_installed("junit4", has_junit) {
        return;
    }
    let lab =
        |value| format!("public class Lab {{ static int twice(int n) {{ return {value}; }} }}");
    let course = course_with("LabTest.java", "java", &[&lab("2 * n"), &lab("n * n")], "");
    for (student, answer) in [("right", 6), ("wrong", 9)] {
        let test = format!(
            "public class LabTest {{\n@org.junit.Test public void three() {{\n\
            org.junit.Assert.assertEquals({answer}, Lab.twice(3)); }} }}"
        );
        course.write(
            &format!("class/{student}/LabTest.java"),
            format!("import org.junit.Test;\n{test}"),
        );
    }
    let book = graded(&course);
    assert_grade(&book, "right", 30.0, "AC");
    assert_grade(&book, "wrong", 0.0, "`three` in LabTest.java fails on a right program");
}

#[test]
fn a_problem_that_cannot_grade_tests_is_refused() {
    let refused = |course: Course, cause| course.run("grade . --problem p").exits(2).says(cause);
    refused(course_with("test_lab.c", "c", &[RIGHT_C], ""), "by catching mistakes");
    let copy = format!("{RIGHT_C}\n");
    refused(course_with("test_lab.c", "c", &[&copy, &copy], ""), "the same as the reference");
    refused(course_with("test_lab.py", "c", &[RIGHT_C, "int a;"], ""), "the reference's language");
    let course = Course::new();
    course.write("problems/p.toml", format!("{GROUP}student_tests = 'test_lab.c'"));
    refused(course, "must pass a reference");
}

#[test]
fn a_second_file_of_tests_gets_a_note_and_only_one_cause_of_a_zero_is_alike() {
    let course = c_course("");
    let wrong = c_tests("assert(larger(1, 2) == 1);");
    course.write("class/ada/test_lab.c", &wrong).write("class/bo/test_lab.c", &wrong);
    course.write("class/ada/test_more.c", c_tests("assert(larger(-1, 2) == 2);"));
    course.write("class/ada/lab.c", "int larger(int a, int b) { return a; }");
    course.write("class/cy/test_lab.c", "#include <assert.h>\n");
    course.write("class/di/lab.c", "int larger(int a, int b) { return b; }");
    let notes = grade_of(&graded(&course), "ada")["notes"].to_string();
    assert!(notes.contains("the tests in test_more.c do not count"), "{notes}");
    assert_eq!(notes.matches("do not count").count(), 1, "{notes}");
    course.run("grade class --problem p").says("2 WA (ada, bo)");
}
