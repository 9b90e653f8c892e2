mod causes;
mod class;
mod exports;
mod mismatch;
mod sample;
mod source;
mod students;
mod terminal;

use super::view::{Audience, GradeView};
use seedjudge_core::model::{Gradebook, SandboxLevel};
use std::{collections::BTreeMap, sync::Mutex};

fn plain(styled: String) -> String {
    anstream::adapter::strip_str(&styled).to_string()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config { cases, ..test_support::seeded() }
}

fn pages(gradebook: &Gradebook, reveal: bool) -> BTreeMap<String, String> {
    let pages = Mutex::new(BTreeMap::new());
    let keep = |path: &str, bytes: &[u8]| {
        pages.lock().unwrap().insert(path.into(), text(bytes.into())).map_or(Ok(()), Err)
    };
    super::pages(gradebook, reveal, keep).expect("no page is written twice");
    pages.into_inner().unwrap()
}

fn diff(gradebook: &Gradebook) -> String {
    let problem = &gradebook.problems[0];
    super::diff(gradebook, problem, &problem.submissions[0], None)
}

/// Every format that a student is given, for a gradebook of one student.
fn for_students(gradebook: &Gradebook, reveal: bool) -> Vec<String> {
    let id = &gradebook.problems[0].submissions[0].id;
    let feedback =
        pages(gradebook, reveal).into_iter().filter(|(path, _)| path.starts_with("feedback/"));
    let others = [
        super::feedback_html(gradebook, id, reveal),
        text(super::junit(gradebook, reveal)),
        text(super::gradescope(gradebook, reveal).unwrap()),
    ];
    feedback.map(|(_, page)| page).chain(others).collect()
}

/// Every format but the gradebook's own JSON.
fn all_formats(gradebook: &Gradebook) -> Vec<String> {
    let for_teacher = [super::table(gradebook, None), diff(gradebook), text(super::csv(gradebook))];
    [
        for_students(gradebook, false),
        for_teacher.into(),
        pages(gradebook, false).into_values().collect(),
    ]
    .concat()
}

#[test]
fn every_report_says_when_there_was_no_sandbox() {
    let mut gradebook = sample::only("ada");
    assert!(all_formats(&gradebook).iter().all(|report| !report.contains("--no-sandbox")));
    gradebook.sandbox.level = SandboxLevel::None;
    for report in all_formats(&gradebook) {
        assert!(report.contains("--no-sandbox"), "{report}");
    }
}

#[test]
fn no_report_passes_on_a_students_control_characters() {
    let mut gradebook = sample::only("=1+1");
    let grade = &mut gradebook.problems[0].submissions[0];
    let controls = "\x1b[2J\r\x08\u{9b}\u{202e}x";
    for text in [&mut grade.id, &mut grade.origin, &mut grade.build.as_mut().unwrap().messages] {
        *text += controls;
    }
    grade.sources[0].path += controls;
    grade.notes.push(controls.into());
    for report in all_formats(&gradebook) {
        assert!(!report.contains("\x1b[2J"), "{report}");
        assert!(!report.contains(['\r', '\x08', '\u{9b}', '\u{202e}']), "{report:?}");
    }
}

#[test]
fn markup_is_escaped_in_every_page() {
    let gradebook = sample::only("=1+1");
    let (problem, junit) = (&gradebook.problems[0], text(super::junit(&gradebook, false)));
    let view = GradeView::new(problem, &problem.submissions[0], Audience::Teacher);
    let case = super::case_html(&view.findings.cases[1]).to_string();
    let pages = pages(&gradebook, false).into_iter().filter(|(path, _)| path.ends_with(".html"));
    for page in pages.map(|(_, page)| page).chain([junit, case]) {
        assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script>"), "{page}");
    }
}

#[test]
fn a_class_with_nobody_in_it_still_has_a_report() {
    let gradebook = sample::only("nobody");
    assert!(super::table(&gradebook, Some(80)).contains("0 submissions"));
    assert_eq!(pages(&gradebook, false).into_keys().collect::<Vec<_>>(), ["index.html"]);
}
