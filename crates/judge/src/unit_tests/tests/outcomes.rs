use crate::problem::scratch::seeded;
use crate::unit_tests::outcomes::{Outcome, outcomes};
use proptest::prelude::*;
use seedjudge_core::model::{End, Execution, Limit, Step};
use serde_json::json;
use std::collections::BTreeSet;

const CHOSEN: [&str; 3] = ["a", "b", "c"];
const START: &str = "found, control";

/// A report from a few words, such as `passed a`. `foreign` is a line without the token.
fn report(words: &str) -> Option<String> {
    let (event, id) = words.split_once(' ').unwrap_or((words, ""));
    let report = match event {
        "foreign" => return None,
        "noise" => json!([1]),
        "found" => json!({ "event": event, "ids": [if id.is_empty() { "a" } else { id }] }),
        "control" => json!({ "event": event, "passed": id == "passes" }),
        "credited" => json!({ "event": "failed", "id": id, "credit": 0.5 }),
        _ => json!({ "event": event, "id": id, "why": "so" }),
    };
    Some(report.to_string())
}

fn run_of(reports: &str, end: End) -> Execution {
    let step = |words| Step { report: report(words), ..Step::default() };
    let steps = reports.split(", ").filter(|it| !it.is_empty()).map(step).collect();
    Execution { end, steps, ..Execution::default() }
}

fn listed() -> BTreeSet<String> {
    CHOSEN.map(String::from).into()
}

/// Each test that ends, with the kind of its outcome.
fn ended(reports: &str, end: End) -> String {
    let runs = outcomes(&run_of(reports, end), &CHOSEN, &listed());
    let kind = |it: &Outcome| format!("{it:?}").split([' ', '(']).next().unwrap().to_owned();
    let each: Vec<_> = runs.iter().map(|it| format!("{}:{}", it.id, kind(&it.outcome))).collect();
    each.join(" ")
}

#[test]
fn a_crash_or_a_hang_costs_only_the_running_test() {
    for end in [End::Signalled(11), End::Exited(0), End::Exceeded(Limit::Cpu)] {
        assert_eq!(ended(&format!("{START}, passed a, started b"), end), "a:Passed b:Interrupted");
        assert_eq!(ended(&format!("{START}, passed a"), end), "a:Passed");
        assert_eq!(ended(START, end), "a:Interrupted");
        assert_eq!(ended("", end), "a:Interrupted b:Interrupted c:Interrupted");
    }
}

#[test]
fn a_limit_that_all_share_is_blamed_only_on_a_test_that_ran_first() {
    let end = End::Exceeded(Limit::Memory);
    assert_eq!(ended(&format!("{START}, passed a, started b"), end), "a:Passed");
    assert_eq!(ended(&format!("{START}, started b"), end), "b:Interrupted");
}

#[test]
fn a_test_cannot_catch_a_function_that_does_not_build() {
    let reports = format!("{START}, started a, unbuilt, passed a, passed b, failed c, done");
    assert_eq!(ended(&reports, End::Exited(0)), "a:Unbuilt b:Passed c:Failed");
}

#[test]
fn one_false_note_puts_the_whole_run_in_doubt() {
    let after_a_pass =
        ["foreign", "noise", "forged", "control passes", "passed a", "passed z", "found z", "done"];
    let all = after_a_pass.map(|last| format!("{START}, passed a, {last}"));
    for reports in all.iter().map(|it| &**it).chain(["found, passed a", "found, credited a"]) {
        assert_eq!(ended(reports, End::Exited(0)), "a:InDoubt b:InDoubt c:InDoubt", "{reports}");
    }
}

#[test]
fn each_test_gets_what_it_printed() {
    let mut run = run_of(&format!("{START}, passed a, failed b, started c"), End::Signalled(6));
    run.stdout = b"onetwothree".to_vec();
    (run.steps[2].printed, run.steps[3].printed) = ([3, 0], [6, 0]);
    let runs = outcomes(&run, &CHOSEN, &listed());
    let printed: Vec<_> = runs.iter().map(|it| &it.execution.stdout[..]).collect();
    assert_eq!(printed, [&b"one"[..], b"two", b"three"]);
}

#[test]
fn output_that_every_test_shares_is_cut_and_errors_keep_both_ends() {
    let mut run = run_of("", End::Exited(1));
    run.stdout = vec![b'.'; 1 << 20];
    run.stderr = [b"first", &run.stdout[..], b"last"].concat();
    let runs = outcomes(&run, &CHOSEN, &listed());
    assert_eq!(runs.len(), 3);
    for Execution { stdout, stderr, .. } in runs.iter().map(|it| &it.execution) {
        assert_eq!((stdout.len(), stderr.len()), (16 << 10, 32 << 10));
        assert!(stderr.starts_with(b"first") && stderr.ends_with(b"last"));
    }
}

fn any_report() -> impl Strategy<Value = String> {
    let usual = "found|control|(started|passed|failed|skipped|credited) [abc]";
    let odd = "foreign|noise|done|unbuilt|forged|not_loaded|control passes|(found|passed) z";
    prop_oneof![9 => usual, 1 => odd]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn any_reports_end_some_test_once_and_earn_nothing_without_a_control(
        starts_well: bool,
        reports in prop::collection::vec((any_report(), 0..9usize), 0..8),
        end in prop::sample::select(vec![End::Exited(0), End::Signalled(9), End::Exceeded(Limit::Memory)]),
    ) {
        let start = starts_well.then_some(START);
        let words: Vec<_> = start.into_iter().chain(reports.iter().map(|it| &*it.0)).collect();
        let words = words.join(", ");
        let mut run = Execution { stdout: b"text".to_vec(), ..run_of(&words, end) };
        run.steps.iter_mut().zip(&reports).for_each(|(step, it)| step.printed = [it.1; 2]);
        let runs = outcomes(&run, &CHOSEN, &listed());
        let ids: BTreeSet<_> = runs.iter().map(|it| it.id).collect();
        prop_assert!(!runs.is_empty() && ids.len() == runs.len());
        let at = |wanted: &str| words.split(", ").position(|it| it == wanted);
        for run in &runs {
            let claim = match run.outcome {
                Outcome::Passed => format!("passed {}", run.id),
                Outcome::Failed { credit: Some(_), .. } => format!("credited {}", run.id),
                _ => continue,
            };
            prop_assert!(at("control").is_some() && at("control") < at(&claim));
        }
    }
}
