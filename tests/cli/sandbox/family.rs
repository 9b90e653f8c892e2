//! A problem that allows several processes gets them, within the same limits.

use super::*;
use crate::harness::verdicts;

const FAMILY: &str = include_str!("../../fixtures/sandbox/family.c");

/// Grades `family.c` on each order, and returns the cases.
fn cases_of(orders: &[&str], limits: &str, flags: &str) -> Vec<Value> {
    let course = Course::with_own_cache();
    trial(&course, FAMILY, orders, "done", &format!("{limits}\n{SEVERAL}"));
    grade_of(&gradebook(grading(&course, flags)), "it")["cases"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_verdicts(orders: &[(&str, &str)], limits: &str, flags: &str) -> Vec<Value> {
    let cases = cases_of(&orders.iter().map(|order| order.0).collect::<Vec<_>>(), limits, flags);
    for ((order, verdict), case) in orders.iter().zip(&cases) {
        assert_eq!(case["verdict"], *verdict, "{order}: {case:#}");
    }
    cases
}

#[test]
fn programs_pipes_signals_and_groups_work_as_they_do_outside() {
    let orders = ["programs 0", "jobs 0", "signals 100", "share 0"].map(|order| (order, "AC"));
    assert_verdicts(&orders, "time = '10s'", "--no-sandbox");
    assert_verdicts(&orders, "time = '10s'", "");
}

#[test]
fn the_cap_is_exact_and_counts_what_is_not_waited_for() {
    let orders = [("places 16", "AC"), ("zombies 15", "AC"), ("zombies 16", "RE")];
    let cases = assert_verdicts(&orders, "time = '5s'", "");
    let reason = cases[2]["reason"].as_str().unwrap();
    assert!(reason.contains("the sandbox did not let it have more than 16 processes"), "{reason}");
    assert_verdicts(&[("places 81", "AC"), ("zombies 16", "AC")], "time = '5s'", "--no-sandbox");
}

#[test]
fn time_counts_orphans_and_children_that_are_ignored() {
    // No one process comes near the limit.
    let orders = [
        ("orphan-cpu 20", "AC"),
        ("orphan-cpu 200", "TLE"),
        ("ignored-cpu 10", "AC"),
        ("ignored-cpu 200", "TLE"),
    ];
    let cases = assert_verdicts(&orders, "time = '400ms'", "");
    assert!(cases[0]["cpu_ms"].as_f64().unwrap() >= 80.0, "{}", cases[0]);
    assert!(cases[1]["reason"].as_str().unwrap().contains("CPU"), "{}", cases[1]);
}

#[test]
fn memory_counts_every_process_and_each_page_once() {
    let orders = [
        ("orphan-heap 4", "AC"),
        ("orphan-heap 24", "MLE"),
        ("inherited-heap 24", "AC"),
        ("reserve 256", "AC"),
        ("reserve 100000", "MLE"),
    ];
    assert_verdicts(&orders, "time = '5s'\nmemory = '48MiB'", "");
}

#[test]
fn a_program_that_signals_its_own_group_has_only_itself_to_blame() {
    assert_verdicts(&[("suicide 9", "RE"), ("suicide 15", "RE"), ("share 0", "AC")], "", "");
}

#[test]
fn only_a_program_that_exists_and_is_not_listed_is_put_down_to_the_sandbox() {
    let cases = assert_verdicts(&[("unlisted 0", "RE"), ("unknown 0", "RE")], "", "");
    assert_eq!([&cases[0]["forbidden"], &cases[1]["forbidden"]], [&"program".into(), &Value::Null]);
    assert_verdicts(&[("unlisted 0", "AC")], "", "--no-sandbox");
}

#[test]
fn a_host_that_cannot_keep_the_promises_refuses_the_problem() {
    let course = Course::with_own_cache();
    trial(&course, FAMILY, &["share 0"], "done", SEVERAL);
    let without_ptrace = |line: &str| {
        let mut command = course.command(line);
        command.env("SEEDJUDGE_PTRACE", "off").env("PATH", "/usr/bin:/bin");
        Ran::from(command.output().unwrap())
    };
    without_ptrace("grade class --problem problem.toml").exits(3).says("seedjudge doctor");
    without_ptrace("doctor").exits(0).says("ptrace");
    trial(&course, FAMILY, &["nothing 0"], "done", "");
    without_ptrace("grade class --problem problem.toml").exits(0).says("1 AC");
    trial(&course, FAMILY, &["nothing 0"], "done", "[sandbox]\nprograms = ['no-such-program']");
    course.run("grade class --problem problem.toml").exits(3).says("no-such-program");
}

#[test]
fn a_change_of_policy_is_not_served_from_the_cache() {
    let course = Course::with_own_cache();
    for (settings, verdict) in [
        ("[sandbox]\nprograms = ['sh', 'ls']", "it:RE"),
        ("processes = 4\n[sandbox]\nprograms = ['sh', 'ls']", "it:AC"),
        ("processes = 4\n[sandbox]\nprograms = ['sh']", "it:RE"),
    ] {
        trial(&course, FAMILY, &["unlisted 0"], "done", settings);
        assert_eq!(verdicts(&gradebook(grading(&course, ""))), verdict, "{settings}");
    }
}

#[test]
fn a_bad_allowance_is_an_error_with_its_line() {
    let course = Course::with_own_cache();
    for (settings, complaint) in [
        ("\nprocesses = 0", "from 1 to 128"),
        ("\nprocesses = 129", "from 1 to 128"),
        ("[sandbox]\nprograms = ['../tool']", "full paths"),
        ("[sandbox]\nprograms = ['']", "full paths"),
    ] {
        trial(&course, FAMILY, &["share 0"], "done", settings);
        course
            .run("grade class --problem problem.toml")
            .exits(2)
            .says("problem.toml:4")
            .says(complaint);
    }
}

#[test]
fn the_example_shell_is_graded_alike_from_its_bundle() {
    let course = Course::with_own_cache();
    let example = ["problems/shell.toml", "submissions/shell"];
    // `.ci/hosts` runs this where the checkout cannot be read.
    course.run("init .").exits(0);
    let graded = |problem: &str| {
        course.run(&format!("grade {} --problem {problem} --json -", example[1])).exits(0).json()
    };
    let whole = graded(example[0]);
    assert_eq!(verdicts(&whole), "ada:AC bo:WA chen:AC dara:WA");
    assert_eq!(grade_of(&whole, "bo")["cases"][8]["forbidden"]["more-processes"], 8);
    course.run(&format!("bundle {} --out handout", example[0])).exits(0);
    assert_eq!(verdicts(&graded("handout/problems/shell.toml")), "ada:AC bo:AC chen:AC dara:AC");
}
