//! The places where courses keep their tests.

use super::super::results_of;
use crate::harness::Course;

/// Whether each student passes the file's one test. A student's name is the folder of their file.
fn passes(tests: (&str, &str), class: &[(&str, &str)]) -> Vec<bool> {
    let course = Course::new();
    course.write("problem.toml", format!("[[group]]\npoints = 1\ntests = {:?}\n", tests.0));
    course.write(tests.0, tests.1);
    for (path, text) in class {
        course.write(&format!("class/{path}"), text);
    }
    let gradebook = course.run("grade class --problem problem.toml --json -").json();
    let students = class.iter().map(|(path, _)| path.split('/').next().unwrap());
    students.flat_map(|student| results_of(&gradebook, student).into_values()).collect()
}

#[test]
fn the_solution_beside_the_tests_is_not_what_is_tested() {
    let file = |code: &str| {
        format!(
            "{code}\nfn main() {{}}\n#[cfg(test)]\nmod tests {{\nuse super::*;
            #[test] fn four() {{ assert_eq!(twice(2), P(4)); }} }}"
        )
    };
    let point = "#[cfg_attr(test, derive(Debug, PartialEq))] struct P(i32);";
    let right = file(&format!("{point} fn twice(n: i32) -> P {{ P(2 * n) }}"));
    let (wrong, absent) = (right.replace("2 * n", "n"), file(point));
    let class = [("a/twice.rs", &*right), ("b/twice.rs", &wrong), ("c/twice.rs", &absent)];
    assert_eq!(passes(("twice.rs", &right), &class), [true, false, false]);
}

#[test]
fn a_file_may_be_a_module_deep_in_the_courses_crate() {
    let tests = "#[cfg(test)] mod test { use crate::week1::lab::*;
        #[test] fn four() { assert_eq!(twice(2), 4); } }";
    let class = [("a/lab.rs", "pub fn twice(n: i32) -> i32 { 2 * n }")];
    assert_eq!(passes(("lab_grade.rs", tests), &class), [true]);
}

#[test]
fn the_prelude_does_not_stand_in_for_a_missing_function() {
    let tests = "use lab::{drop, other};\n#[test] fn drops() { drop(1); }";
    let class = [("a/lib.rs", "pub fn drop(_: u8) {}"), ("b/lib.rs", "pub fn other() {}")];
    assert_eq!(passes(("tests.rs", tests), &class), [true, false]);
}

#[test]
fn a_private_function_is_a_solution_only_where_the_tests_need_no_other() {
    let class = [("a/lib.rs", "fn twice(n: i32) -> i32 { n } fn check(_: i32) {}")];
    let solved = "fn twice(n: i32) -> i32 { 2 * n }\n#[test] fn four() { assert!(twice(2) == 4); }";
    let helped = "fn check(n: i32) { assert!(twice(n) == 4); }\n#[test] fn four() { check(2); }";
    assert_eq!(passes(("tests.rs", solved), &class), [false]);
    assert_eq!(passes(("tests.rs", helped), &class), [false]);
}

#[test]
fn a_module_named_like_its_test_file_is_no_copy() {
    let course = Course::new();
    course
        .write("problem.toml", "[[group]]\npoints = 1\ntests = \"tests/stack.rs\"\n")
        .write("tests/stack.rs", "#[test] fn empty() { assert_eq!(lab::stack::size(), 0); }")
        .write("class/a/src/lib.rs", "pub mod stack;")
        .write("class/a/src/stack.rs", "pub fn size() -> u8 { 0 }");
    let gradebook = course.run("grade class --problem problem.toml --json -").json();
    assert!(results_of(&gradebook, "a")["empty"]);
}
