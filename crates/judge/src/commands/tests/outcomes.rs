use crate::commands::listing::listing_of;
use crate::commands::outcomes::outcomes;
use crate::commands::{Command, ResultsIn, results};
use crate::score::Partial;
use seedjudge_core::model::{End, Execution, Language, Limit, Limits, Program, WrittenFile};

const TAP: &str = "1..2\nok 1 - a\nok 2 - b\n";
const JSON: &str =
    r#"{"tests": [{"name": "a", "score": 4, "max_score": 4}, {"name": "b", "score": 1}]}"#;

/// The verdicts of a run that gave `text`, where the reference gave `reference`, or why it is `JE`.
fn judged(reference: &str, text: &str, end: End, stderr: &str) -> String {
    let is_json = reference.starts_with('{');
    let run = |text: &str, end| Execution {
        end,
        stdout: if is_json { Vec::new() } else { text.into() },
        stderr: stderr.into(),
        written: vec![WrittenFile { path: "r.json".into(), bytes: Some(text.into()) }],
        ..Execution::default()
    };
    let command = Command {
        words: vec!["t".into()],
        files: Vec::new(),
        results: if is_json {
            ResultsIn::Gradescope("r.json".parse().unwrap())
        } else {
            ResultsIn::Tap
        },
        limits: Limits::default(),
        takes_points: false,
        has_hidden_tests: false,
        listing: None,
    };
    let listed = results::read(&command.results, &run(reference, End::Exited(0))).unwrap();
    let program = match stderr.contains("Traceback") {
        true => Program::of_one_file(Language::Python, "lab.py", "1 / 0\n"),
        false => Program::of_one_file(Language::C, "lab.c", "int x\n"),
    };
    let all = match outcomes(&command, &listing_of(&listed), &program, &run(text, end)) {
        Ok(all) => all,
        Err(why) => return format!("JE: {why}"),
    };
    let each = all.iter().map(|it| match it.ruling.partial {
        Some(Partial::Fraction(part)) => format!("{}={part}", it.ruling.verdict),
        _ => it.ruling.verdict.to_string(),
    });
    each.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn comes_to(found: String, wanted: &str) {
    let is_fault =
        wanted.starts_with("JE") && found.starts_with("JE") && found.contains(&wanted[3..]);
    assert!(is_fault || found == wanted, "{found}");
}

#[test]
fn a_missing_result_fails_only_where_the_cause_is_the_students() {
    let in_file = |name| {
        format!(
            "Traceback (most recent call last):\n  File \"{name}\", line 1, in <module>\nKeyError: 1\n"
        )
    };
    for (text, end, stderr, wanted) in [
        ("1..2\nok 1 - a\n", End::Exited(0), "", "AC WA"),
        ("1..2\nok 1 - a\nok 2 - b", End::Exceeded(Limit::Cpu), "", "AC TLE"),
        ("1..2\nok 1 - a\n", End::Exited(2), "make: *** [test] Segmentation fault", "AC RE"),
        ("1..2\nok 1 - a\nBail out! x\n", End::Exited(1), "", "AC WA"),
        ("1..2\nok 1 - a\nnot ok 2 - b: got 3\n", End::Exited(1), "", "AC WA"),
        ("", End::Exited(2), "lab.c:1:6: error: expected ';'", "WA WA"),
        ("ok 1 - a\n", End::Exited(1), &in_file("lab.py"), "AC RE"),
        ("ok 1 - a\n", End::Exited(1), &in_file("driver.py"), "JE some results are missing"),
        ("", End::Exited(1), &in_file("driver.py"), "JE KeyError"),
        ("", End::Exited(0), "", "JE there are no results"),
        ("ok 1 - a\n", End::Signalled(libc::SIGTERM), "", "JE signal 15"),
        ("ok - a\nn is 3 ok - b\n", End::Exited(0), "", "JE does not start its line"),
        ("ok a\n  ok b\n", End::Exited(0), "", "JE does not start its line"),
        ("ok 1 - a\nhiok 2 - b\n", End::Exited(0), "", "JE does not start its line"),
    ] {
        comes_to(judged(TAP, text, end, stderr), wanted);
    }
}

#[test]
fn results_that_cannot_be_trusted_give_no_grade() {
    let many = "ok\n".repeat(5001);
    for (text, end, wanted) in [
        ("ok 1 - a\nnot ok 1 - a\n", End::Exited(0), "JE `a` is repeated"),
        ("ok 1 - a\nok 2 - c\n", End::Exited(0), "JE a result `c`"),
        ("ok 1 - a\nok 2 - b\nnot ok 3 - c\n", End::Exited(0), "JE a result `c`"),
        ("1..3\nok 1 - a\nok 2 - b\n", End::Exited(0), "JE 3 results were planned"),
        (TAP, End::Exited(3), "JE status 3"),
        (TAP, End::Signalled(libc::SIGSEGV), "JE SIGSEGV"),
        (TAP, End::Exceeded(Limit::Stdout), "JE over"),
        (&many, End::Exited(0), "JE more than 5000"),
    ] {
        comes_to(judged(TAP, text, end, ""), wanted);
    }
}

#[test]
fn what_the_reference_skips_is_no_case_and_what_a_student_skips_fails() {
    let reference = "ok 1 - a\nok 2 - b # SKIP\nnot ok 3 - c # TODO\nok 4 - a\n";
    let text = "ok 1 - a # SKIP\nnot ok 2 - b\nok 3 - c # TODO\nok 4 - a\n";
    comes_to(judged(reference, text, End::Exited(0), ""), "WA AC");
}

#[test]
fn a_score_counts_as_it_is_given_or_not_at_all() {
    let with = |a: f64, more: &str| {
        format!(
            r#"{{"tests": [{{"name": "a", "score": {a}}}, {{"name": "b", "score": 1}}]{more}}}"#
        )
    };
    let total = with(4.0, r#", "score": 10"#);
    for (reference, text, wanted) in [
        (JSON, &*with(1.0, ""), "WA=0.25 AC=1"),
        (JSON, &with(1.0, r#", "score": 2"#), "WA=0.25 AC=1"),
        (JSON, r#"{"score": 0, "output": "it does not compile"}"#, "WA WA"),
        (JSON, &with(5.0, ""), "JE scores 5"),
        (JSON, &with(-1.0, ""), "JE scores -1"),
        (&with(4.0, r#", "score": 5"#), &with(1.0, r#", "score": 2"#), "WA=0.25 AC=1"),
        (JSON, &total, "JE the score 10"),
        (JSON, "{\"tests\": [", "JE is not Gradescope's JSON"),
        (&total, &with(4.0, r#", "score": 3"#), "AC AC WA=0.3"),
    ] {
        comes_to(judged(reference, text, End::Exited(0), ""), wanted);
    }
}

#[test]
fn a_command_is_told_its_own_limits() {
    let said = |limit| crate::commands::blame::describe(End::Exceeded(limit), &Limits::default());
    assert_eq!(said(Limit::Disk), "wrote more than 512 MiB or 16384 files to disk");
    assert_eq!(said(Limit::Threads), "ran more than 512 threads at once");
}
