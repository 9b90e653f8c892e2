mod drafts;
mod needs;
mod timing;

use crate::problem::checks::Checks;
use crate::problem::scratch::{cases, folder, load, mangled, seeded};
use crate::problem::{Judging, Problem};
use proptest::prelude::*;
use seedjudge_core::compare::Mode;
use seedjudge_core::model::Verdict;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;
use zip::write::SimpleFileOptions;

const NEWER: &str = "problem_format_version: 2025-09\n";
const SMALLEST: [(&str, &str); 5] = [
    ("problem.yaml", ""),
    ("data/sample/1.in", "1\n"),
    ("data/sample/1.ans", "2\n"),
    ("data/secret/a/1.in", "3\n"),
    ("data/secret/a/1.ans", "6\n"),
];

/// The smallest package, with these files added or replaced.
fn with(files: &[(&str, &str)]) -> Result<Problem, String> {
    load(&folder(&[&SMALLEST, files].concat()), "")
}

fn zipped(prefix: &str, links: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in SMALLEST {
        zip.start_file(format!("{prefix}{name}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(format!("{prefix}{name}"), target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The smallest package with these links, as a folder and as two kinds of zip.
fn linked(links: &[(&str, &str)]) -> [Result<Problem, String>; 3] {
    let unpacked = folder(&SMALLEST);
    links.iter().for_each(|(name, target)| symlink(target, unpacked.path().join(name)).unwrap());
    let zips = folder(&[("bare.zip", zipped("", links)), ("in.kpp", zipped("in/", links))]);
    [load(&unpacked, ""), load(&zips, "bare.zip"), load(&zips, "in.kpp")]
}

#[test]
fn samples_are_public_and_come_first_and_secret_cases_are_hidden() {
    for problem in linked(&[]).map(Result::unwrap) {
        assert_eq!(cases(&problem), [r"sample/1: 1\n -> 2\n", r"secret/a/1: 3\n -> 6\n"]);
        assert_eq!(
            problem.suite.groups.iter().map(|it| it.hidden).collect::<Vec<_>>(),
            [false, true]
        );
    }
}

#[test]
fn links_inside_the_package_work() {
    let links = [
        ("data/secret/b", "a"),
        ("data/secret/c.in", "../sample/1.in"),
        ("data/secret/c.ans", "b/1.ans"),
    ];
    for problem in linked(&links).map(Result::unwrap) {
        assert_eq!(cases(&problem)[2..], [r"secret/b/1: 3\n -> 6\n", r"secret/c: 1\n -> 6\n"]);
    }
}

#[test]
fn links_that_lead_out_or_in_circles_are_refused() {
    let outside = folder(&[("x.in", "1\n")]);
    let file = outside.path().join("x.in").display().to_string();
    let faults = [
        ("data/secret/x.in", file.as_str(), "leads out"),
        ("data/secret/x.in", "../../../gone.in", "leads out"),
        ("data/secret/b", outside.path().to_str().unwrap(), "leads out"),
        ("data/secret/x.in", "x.in", "back to itself"),
        ("data/secret/b", ".", "never end"),
    ];
    for (name, target, cause) in faults {
        for error in linked(&[(name, target)]).map(Result::unwrap_err) {
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let features = [
        ("problem.yaml", "type: [scoring, multi-pass]", "multi-pass"),
        ("problem.yaml", "type: submit-answer", "submit-answer"),
        ("problem.yaml", "grading:\n  objective: min", "objective: min"),
        ("problem.yaml", "languages: kotlin", "no language that"),
        ("data/testdata.yaml", "grading: custom", "custom graders"),
        ("data/testdata.yaml", "grader_flags: ignore_sample", "grader flags"),
        ("graders/grader.py", "", "custom graders"),
        ("static_validator/a.py", "", "static validators"),
        ("include/cpp/driver.cpp", "", "files included"),
    ];
    for (name, text, feature) in features {
        let error = with(&[(name, text)]).unwrap_err();
        assert!(error.contains("does not support") && error.contains(feature), "{error}");
    }
    for (name, why) in [("output_validator/V.kt", ".kt"), ("output_validator/run", "script")] {
        assert!(with(&[("problem.yaml", NEWER), (name, "")]).unwrap_err().contains(why));
    }
}

#[test]
fn a_fault_in_yaml_gives_its_line() {
    let faults = [
        ("name: x\nlimits: [1,\n  2 }\n", "problem.yaml:2: this is not YAML"),
        ("name: x\nlimits:\n  memory: lots\n", "problem.yaml:3: `memory` takes a number"),
        ("name: x\nvalidator_flag: y\n", "problem.yaml:2: there is no setting `validator_flag`"),
        ("name: x\nvalidator_flags: float_tolerance\n", "problem.yaml:2: `float_tolerance` needs"),
        (
            "\nlimits:\n  memry: 9",
            "problem.yaml:3: there is no setting `memry` / the closest is `me",
        ),
        ("\nproblem_format_version: 2031-01\n", "problem.yaml:2: the package format `2031-01`"),
    ];
    for (text, start) in faults {
        let error = with(&[("problem.yaml", text)]).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn legacy_groups_add_their_flags_to_the_problems() {
    let problem = with(&[
        ("problem.yaml", "validator_flags: case_sensitive"),
        ("data/secret/testdata.yaml", "output_validator_flags: float_absolute_tolerance 1e-3"),
    ]);
    let [sample, secret] =
        [0, 1].map(|group| problem.as_ref().unwrap().suite.groups[group].comparison);
    assert_eq!((sample.ignore_case, sample.absolute_tolerance), (false, None));
    assert_eq!((secret.ignore_case, secret.absolute_tolerance), (false, Some(1e-3)));
    assert_eq!((secret.mode, secret.relative_tolerance), (Mode::Tokens, None));
}

#[test]
fn a_case_may_have_arguments_of_its_own_and_constants_fill_them() {
    let problem = with(&[
        ("problem.yaml", &format!("{NEWER}constants: {{most: 9}}")),
        ("output_validator/check.C", "{{most}}"),
        ("data/secret/test_group.yaml", "output_validator_args: [n, '{{most}}']"),
        ("data/secret/a/1.yaml", "output_validator_args: [0.5]"),
        ("data/secret/a/2.in", ""),
        ("data/secret/a/2.ans", ""),
    ]);
    let problem = problem.unwrap();
    let args = problem
        .suite
        .cases
        .iter()
        .map(|case| problem.suite.groups[case.group].checker_args.join(" "));
    assert_eq!(args.collect::<Vec<_>>(), ["", "0.5", "n 9"]);
    let Judging::Checker(tool, _) = &problem.answers.judging else {
        panic!("{:?}", problem.answers.judging)
    };
    assert_eq!((tool.files[0].path.as_str(), &tool.files[0].bytes[..]), ("check.cpp", &b"9"[..]));
}

#[test]
fn the_time_limit_is_given_or_comes_from_an_accepted_solution() {
    let limit = |yaml: &str, solution| {
        let problem = with(&[("problem.yaml", yaml), (solution, "")]).unwrap();
        (problem.inferred_time.multiplier, problem.limits.time_ms)
    };
    assert_eq!(limit("", "submissions/accepted/a.c").0, Some(5.0));
    assert_eq!(limit(NEWER, "submissions/accepted/a.c").0, Some(2.0));
    assert_eq!(limit("limits: {time_limit: 2.5}", "submissions/accepted/a.c"), (None, 2500));
    assert_eq!(limit("", "submissions/accepted/A.kt"), (None, 1000));
}

#[test]
fn scores_that_cannot_add_up_are_refused() {
    let scoring = format!("{NEWER}type: scoring");
    let error = |group| {
        with(&[("problem.yaml", &scoring), ("data/secret/a/test_group.yaml", group)]).unwrap_err()
    };
    assert!(error("max_score: 120").contains("120 of 100"));
    assert!(error("score_aggregation: min").contains("no `max_score`"));
    assert!(error("max_score: 9\nrequire_pass: secret/z").contains("no group `secret/z`"));
    let open = [
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("output_validators/v.c", ""),
    ];
    assert!(with(&open).unwrap_err().contains("no maximum"));
}

#[test]
fn solutions_get_their_folders_rule_and_those_of_their_patterns() {
    let settings = "wrong_answer: {permitted: [AC, WA, RTE]}\n\
        '*/{slow,other}.*':\n  secret/a: {required: [TLE]}";
    let problem = with(&[
        ("problem.yaml", NEWER),
        ("submissions/submissions.yaml", settings),
        ("submissions/mixed/slow.c", ""),
        ("submissions/wrong_answer/a.c", ""),
        ("submissions/wrong_answer/b.py", "#!/usr/bin/env python2\n"),
        ("submissions/wrong_answer/notes.txt", ""),
    ]);
    let Checks { solutions, skipped, .. } = problem.unwrap().checks;
    let [slow, wrong] = [0, 1].map(|solution| &solutions[solution].promises[0]);
    assert_eq!((&slow.cases[..], &slow.required[..]), (&[1][..], &[Verdict::TimeLimit][..]));
    assert_eq!((wrong.permitted.len(), &wrong.required[..]), (3, &[Verdict::WrongAnswer][..]));
    assert!(skipped[0].contains("Python 2") && skipped[1].contains("passed over"), "{skipped:?}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn mangled_yaml_never_panics(
        problem in mangled(b"problem_format_version: 2025-09\ntype: [scoring]\nname: {en: A}\n\
            limits: {time_limit: 2, memory: 64}\nconstants: {k: {value: 3, tex: x}}\n"),
        group in mangled(b"max_score: 100\nrequire_pass: [sample]\nscore_aggregation: sum\n\
            output_validator_args: [float_tolerance, 1e-6]\n"),
        whole_problem: bool,
    ) {
        let package = folder(&SMALLEST);
        let problem = if whole_problem { format!("{NEWER}type: scoring").into() } else { problem };
        std::fs::write(package.path().join("problem.yaml"), problem).unwrap();
        std::fs::write(package.path().join("data/secret/a/test_group.yaml"), group).unwrap();
        if let Err(error) = load(&package, "") {
            prop_assert!(!error.ends_with(" / "), "no hint in {}", error);
        }
    }

    #[test]
    fn a_damaged_zip_never_gives_wrong_data(bytes in mangled(&zipped("p/", &[]))) {
        if let Ok(problem) = load(&folder(&[("p.zip", bytes)]), "p.zip") {
            let is_right = |case: &String| case.ends_with(r"1\n -> 2\n") || case.ends_with(r"3\n -> 6\n");
            prop_assert!(cases(&problem).iter().all(is_right));
        }
    }
}
