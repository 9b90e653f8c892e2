use super::{echo, with_number};
use crate::harness::Course;
use std::fs;

/// Stresses an example submission, and returns the input that it ends with.
fn shrunk_input(submission: &str) -> String {
    let course = Course::new();
    course.copy("problems").copy(submission);
    course.run(&format!("stress {submission} --master-seed 1 --budget 600 --out found")).exits(1);
    let mut files = fs::read_dir(course.path("found")).unwrap().map(|entry| entry.unwrap().path());
    fs::read_to_string(files.find(|path| path.extension().unwrap() == "in").unwrap()).unwrap()
}

#[test]
fn stress_shrinks_a_wrong_roman_or_cards_submission_to_a_line_or_two() {
    assert_eq!(shrunk_input("submissions/roman/milo.c").lines().count(), 2);
    assert_eq!(shrunk_input("submissions/cards/gus.c").lines().count(), 1);
}

#[test]
fn stress_finds_an_array_that_is_too_small() {
    let input = shrunk_input("submissions/repeats/eli.c");
    let count: usize = input.lines().next().unwrap().parse().unwrap();
    assert!((1001..10_000).contains(&count), "{count}");
    assert_eq!(input.split_whitespace().count(), count + 1);
}

#[test]
fn the_command_that_stress_prints_repeats_its_run_on_any_number_of_cores() {
    let course = echo("");
    course.write("my file.c", with_number(r#"printf("%d\n", n % 5 ? n : 0);"#));
    let first = course.run("stress 'my file.c' --jobs 3 --budget 600").exits(1).stdout;
    let (_, command) = first.rsplit_once("seedjudge ").unwrap();
    assert_eq!(course.run(&format!("{command} --jobs 1")).exits(1).stdout, first);
}

#[test]
fn stress_keeps_to_its_count_and_its_budget() {
    let course = echo("");
    course
        .run("stress problems/reference.c --count 7 --budget 600")
        .exits(0)
        .says("on 7 fresh seeds");
    course
        .run("stress problems/reference.c --count 999999999 --budget 0.1")
        .exits(0)
        .says("ran out");
}

#[test]
fn stress_says_why_it_cannot_start() {
    let course = echo("");
    course
        .write("broken.c", "int main(void) { return }")
        .run("stress broken.c")
        .exits(1)
        .says("CE");
    course
        .write("problems/echo.toml", "cases = 'c'")
        .write("problems/c/1.in", "")
        .write("problems/c/1.out", "");
    course.run("stress problems/reference.c").exits(2).says("needs a generator and a reference");
}
