//! JUnit XML, for a student's CI: a suite for each submission.

use super::view::{CaseView, Detail, StudentView};
use super::work::all_work;
use super::{templates, text};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::{Gradebook, Verdict};

pub fn junit(gradebook: &Gradebook, reveal: bool) -> Vec<u8> {
    let views =
        all_work(gradebook).map(|(problem, grade)| StudentView::new(problem, grade, reveal));
    let suites: Vec<_> = views.map(|view| suite(&view)).collect();
    let warning = gradebook.sandbox.warning();
    let xml = templates::render("junit.xml", context! { suites, warning });
    // The only characters that are neither escaped by now nor allowed in XML.
    xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").into_bytes()
}

fn suite(view: &StudentView) -> Value {
    let overview = text::overview(view);
    let mut tests: Vec<_> = view.reached_cases().iter().map(case).collect();
    // Or a submission that never reached a case would look like one with nothing wrong.
    if matches!(view.verdict, Verdict::CompileError | Verdict::JudgeError) {
        tests.insert(0, test("submission", Some(view.verdict), None, overview.clone(), None));
    }
    let name = format!("{}: {}", view.title, view.student);
    context! { name, score => view.score, max_score => view.max_score, overview, tests }
}

fn case(case: &CaseView) -> Value {
    let seconds = match case.detail {
        Detail::Shown { cpu_ms, .. } => Some(format!("{:.3}", cpu_ms / 1000.0)),
        Detail::Withheld => None,
    };
    test(&case.name, case.verdict, case.reason(), text::plain_case(case), seconds)
}

fn test(
    name: &str,
    verdict: Option<Verdict>,
    reason: Option<&str>,
    text: String,
    seconds: Option<String>,
) -> Value {
    // The element that says how it went. A test that passed has none.
    let element = match verdict {
        None => Some("skipped"),
        Some(Verdict::Accepted) => None,
        Some(Verdict::JudgeError) => Some("error"),
        Some(_) => Some("failure"),
    };
    let message = reason.or(verdict.map(Verdict::meaning)).unwrap_or("not run");
    context! { name, element, verdict => Serde(verdict), message, text, seconds }
}
