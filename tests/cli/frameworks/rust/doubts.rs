//! Tests that need Cargo, or whose names may mean two things.

use crate::harness::{Course, case_verdicts, grade_of};

const GRADE: &str = "grade class --problem problem.toml --json -";
const TWICE: &str = "pub fn twice(n: i32) -> i32 { 2 * n }";

fn course(tests: &str, program: &str) -> Course {
    let course = Course::new();
    course
        .write("problem.toml", "[[group]]\npoints = 1\ntests = \"tests/\"\n")
        .write("tests/all.rs", tests)
        .write("class/a/lib.rs", program);
    course
}

fn assert_verdicts(course: &Course, verdicts: &[&str], said: &str) {
    let gradebook = course.run(GRADE).json();
    let grade = grade_of(&gradebook, "a");
    assert_eq!(case_verdicts(grade), verdicts, "{grade}");
    assert!(grade.to_string().contains(said), "{grade}");
}

#[test]
fn what_only_cargo_has_stops_the_grading() {
    for (code, cause) in [
        ("use rand::Rng;", "the crate `rand`"),
        ("#[macro_use] extern crate maplit;", "the crate `maplit`"),
        ("const A: &str = env!(\"CARGO_BIN_EXE_lab\");", "CARGO_BIN_EXE_lab"),
        (
            "const A: &str = include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/a\"));",
            "only Cargo",
        ),
    ] {
        course(&format!("{code} #[test] fn a() {{ lab::twice(1); }}"), TWICE)
            .run(GRADE)
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_name_that_may_be_a_crate_is_no_grade_until_a_reference_passes() {
    let tests = "use lab::*; #[test] fn a() { assert_eq!(twice(dice::six()), 12); }";
    let course = course(tests, TWICE);
    assert_verdicts(&course, &["JE"], "may be another crate");
    let problem = format!("reference = \"right.rs\"\n{}", course.read("problem.toml"));
    course
        .write("problem.toml", problem)
        .write("right.rs", format!("{TWICE} pub mod dice {{ pub fn six() -> i32 {{ 6 }} }}"));
    assert_verdicts(&course, &["WA"], "does not build");
}

#[test]
fn the_teachers_function_does_not_hide_the_students() {
    let tests = "fn twice(n: i32) -> i32 { 2 * n } fn roll() -> i32 { dice::roll() }
        #[cfg(test)] mod tests { use super::*; #[test] fn a() { assert_eq!(twice(2), 4); } }";
    assert_verdicts(&course(tests, "fn twice(n: i32) -> i32 { n }"), &["JE"], "its own `twice`");
}

#[test]
fn a_helper_from_a_macro_costs_only_its_tests_and_data_is_found_from_the_manifest() {
    let tests = r#"use lab::*;
        macro_rules! maker { ($name:ident) => { fn $name() -> Cart { Cart::new() } } }
        maker!(cart);
        #[test] fn a() { cart(); }
        #[test] fn b() {
            let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/in.txt"));
            assert_eq!(twice(text.unwrap().len() as i32), 6);
        }"#;
    let course = course(tests, TWICE);
    course.write("tests/in.txt", "abc");
    assert_verdicts(&course, &["WA", "AC"], "your code has no `cart`");
}

#[test]
fn check_warns_of_points_that_need_no_work() {
    let tests = "#[test] fn idle() {} #[test] fn four() { assert_eq!(lab::twice(2), 4); }";
    let course = course(tests, TWICE);
    let problem = format!("starter = \"class/a/lib.rs\"\n{}", course.read("problem.toml"));
    course.write("problem.toml", problem);
    course
        .run("check problem.toml")
        .says("an empty program earns the points of idle\n")
        .says("the starter passes every test");
}

#[test]
fn the_only_outside_name_is_the_students_crate_if_they_have_something_from_it() {
    let tests = "use dice::six; #[test] fn a() { assert_eq!(twice(six()), 12); }";
    assert_verdicts(&course(tests, TWICE), &["JE"], "`dice` may be another crate");
    let course = course("use lab::half; #[test] fn a() { assert_eq!(half(4), 2); }", TWICE);
    course.write("tests/more.rs", "#[test] fn b() { assert_eq!(lab::twice(2), 4); }");
    assert_verdicts(&course, &["WA", "AC"], "your code has no `half`");
}

#[test]
fn the_teachers_function_does_not_pass_for_a_student_who_has_none() {
    let tests = "use lab::*; fn half(n: i32) -> i32 { n / 2 }
        #[test] fn a() { assert_eq!(half(4), 2); }";
    assert_verdicts(&course(tests, TWICE), &["JE"], "its own `half`");
    let with_a_helper = tests.replace("half(4)", "half(twice(2))");
    assert_verdicts(&course(&with_a_helper, TWICE), &["AC"], "");
    assert_verdicts(&course(&with_a_helper, "fn main() {}"), &["WA"], "has no `twice`");
}
