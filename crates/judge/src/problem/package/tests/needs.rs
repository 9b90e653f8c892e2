//! What grading and teams need of a package, and what they do not.

use super::{NEWER, SMALLEST, with};
use crate::problem::scratch::{folder, load};
use crate::problem::{Problem, SampleFiles};
use std::fs;

fn with_link_out(settings: &str, link: &str) -> Result<Problem, String> {
    let package = folder(&[&SMALLEST[..], &[("problem.yaml", settings)]].concat());
    let link = package.path().join(link);
    fs::create_dir_all(link.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink("../../../../../../gone", link).unwrap();
    load(&package, "")
}

#[test]
fn a_link_out_that_grading_does_not_need_is_a_warning() {
    let links = [
        "input_validators",
        "input_validators/v.cpp",
        "output_validators",
        "problem_statement",
        "problem_statement/problem.tex",
        "submissions",
        "submissions/submissions.yaml",
        "submissions/accepted",
        "submissions/accepted/a.c",
        "data/sample/1.out",
    ];
    for link in links {
        let warnings = with_link_out("limits: {time_limit: 1}", link).unwrap().checks.warnings;
        let wanted = format!("{link}: this link leads out");
        assert!(warnings.iter().any(|it| it.contains(&wanted)), "{link}: {warnings:?}");
    }
}

#[test]
fn a_link_out_that_a_grade_depends_on_is_refused() {
    let links = [
        ("", "submissions/accepted/a.c"),
        ("", ".timelimit"),
        ("", "data/secret/testdata.yaml"),
        (NEWER, "output_validator/v.c"),
    ];
    for (settings, link) in links {
        assert!(with_link_out(settings, link).unwrap_err().contains("leads out"), "{link}");
    }
}

fn texts(files: &SampleFiles) -> String {
    files.named("").iter().map(|(name, bytes)| format!("{name}={}", bytes.escape_ascii())).collect()
}

/// What is shown and what is downloaded, where each extra file holds its own ending.
fn sample(settings: &str, endings: &[&str]) -> [String; 2] {
    let names: Vec<_> = endings.iter().map(|ending| format!("data/sample/1.{ending}")).collect();
    let mut files: Vec<_> = names.iter().map(String::as_str).zip(endings.iter().copied()).collect();
    files.extend([("problem.yaml", settings), ("output_validators/v.c", "")]);
    let sample = &with(&files).unwrap().suite.samples[0];
    [&sample.shown, &sample.download].map(texts)
}

#[test]
fn a_sample_is_shown_and_downloaded_by_its_display_files() {
    assert_eq!(sample(NEWER, &["out"]), [r".in=1\n.out=out"; 2]);
    assert_eq!(
        sample(NEWER, &["in.statement", "in.download", "ans.statement", "ans.download"]),
        [".in=in.statement.out=ans.statement", ".in=in.download.out=ans.download"]
    );
    assert_eq!(
        sample(NEWER, &["interaction", "in.download"]),
        [".interaction=interaction", ".in=in.download.interaction=interaction"]
    );
}

#[test]
fn a_file_that_is_replaced_in_one_place_never_shows_in_the_other() {
    let replaced = [".in=in.statement.out=ans.download"; 2];
    assert_eq!(sample(NEWER, &["in.statement", "ans.download"]), replaced);
    assert_eq!(sample("validation: custom interactive", &[]), [""; 2]);
    let unreadable = with_link_out("", "data/sample/1.out").unwrap();
    assert_eq!(texts(&unreadable.suite.samples[0].shown), r".in=1\n");
}

#[test]
fn an_interaction_needs_no_case() {
    let samples = with(&[("data/sample/2.interaction", "<1\r\n>2\r\n")]).unwrap().suite.samples;
    assert_eq!((samples.len(), samples[0].name.as_str()), (1, "sample/2"));
    assert_eq!(texts(&samples[0].shown), r".interaction=<1\n>2\n");
}
