//! Rust's tests, against the programs that `rustc --test` makes of them.

mod doubts;
mod layouts;

use super::{Results, results_of};
use crate::harness::{Course, grade_of};
use std::process::Command;

const FIXTURE: &str = "tests/fixtures/frameworks/rust";

/// Built as Cargo builds them. Each test has its own process, so that a crash costs no other.
fn plain_results(course: &Course, student: &str) -> Results {
    let rustc = |arguments: &str| {
        let mut command = Command::new("rustc");
        command.current_dir(course.path(FIXTURE)).args(["--edition=2021", "-Awarnings"]);
        assert!(command.args(arguments.split(' ')).status().unwrap().success());
    };
    rustc(&format!("--crate-type=lib --crate-name=shop_lab class/{student}/lib.rs"));
    let mut results = Results::new();
    for file in ["basics", "made"] {
        rustc(&format!("--test --extern=shop_lab=libshop_lab.rlib tests/{file}.rs"));
        let run = |arguments: &[&str]| {
            let mut program = Command::new(course.path(&format!("{FIXTURE}/{file}")));
            let output = program.current_dir(course.path(FIXTURE)).args(arguments).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        };
        for id in run(&["--list"]).lines().filter_map(|line| line.strip_suffix(": test")) {
            let passes = run(&["--include-ignored", "--exact", id]).contains("ok. 1 passed");
            results.insert(id.rsplit("::").next().unwrap().to_owned(), passes);
        }
    }
    results
}

#[test]
fn each_test_ends_as_libtest_has_it() {
    let course = Course::new();
    course.copy(FIXTURE);
    let gradebook = course.run_in(FIXTURE, "grade class --problem problem.toml --json -").json();
    for student in ["right", "wrong", "crashing"] {
        assert_eq!(results_of(&gradebook, student), plain_results(&course, student), "{student}");
    }
    let partial = results_of(&gradebook, "partial");
    let passed: Vec<_> = partial.iter().filter(|it| *it.1).map(|it| it.0).collect();
    assert_eq!(
        passed,
        ["adds", "adds_all", "made_add", "overflows", "reads_data", "shares_helpers", "writes"]
    );

    let said = |student| grade_of(&gradebook, student).to_string();
    assert!(said("partial").contains("your code has no `halve`"));
    for text in ["one and two; left: 2; right: 3", "at line 10 of lib.rs", "it returned Err("] {
        assert!(said("wrong").contains(text), "{text}");
    }
}
