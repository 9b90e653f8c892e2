//! Gradescope's `results.json`, for one student.

use super::figures::rounded;
use super::text;
use super::view::{CaseView, StudentView};
use super::work::{Feedback, work_by_id};
use seedjudge_core::model::{Gradebook, InputError, Verdict};
use serde::Serialize;

const NO_SCORE: &str = "This submission could not be judged, so it has no score yet. \
    This is not a zero: tell your teacher.";

const NOT_YET: &str = "This submission has no score until your teacher has finished marking it.";

#[derive(Serialize)]
struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,
    /// The grader's own output, which Gradescope keeps, is the teacher's table.
    stdout_visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(flatten)]
    points: Option<Points>,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

#[derive(Serialize)]
struct Points {
    score: f64,
    max_score: f64,
}

pub fn not_for_gradescope(students: usize) -> InputError {
    InputError::new(format!("--gradescope is for one student, and there are {students}"))
        .with_hint("grade a folder that holds one submission")
}

pub fn gradescope(gradebook: &Gradebook, reveal: bool) -> Result<Vec<u8>, InputError> {
    let students = work_by_id(gradebook);
    let work = match students.values().next() {
        Some(work) if students.len() == 1 => work,
        _ => return Err(not_for_gradescope(students.len())),
    };
    let results = results(&Feedback::new(gradebook, work, reveal));
    Ok(serde_json::to_vec_pretty(&results).expect("every key is a string"))
}

fn results(feedback: &Feedback) -> Results {
    // Gradescope adds up whatever scores it finds, so one missing score withholds them all.
    let judged = feedback.grades.iter().all(|view| view.score.is_some());
    let tests: Vec<_> = feedback.grades.iter().flat_map(|view| tests(view, judged)).collect();
    let points = tests.iter().filter_map(|test| test.points.as_ref());
    let is_fault = feedback.grades.iter().any(|view| view.verdict == Verdict::JudgeError);
    let no_score = if is_fault { NO_SCORE } else { NOT_YET };
    let remarks = (!judged).then_some(no_score).into_iter().chain(feedback.warning);
    Results {
        score: judged.then(|| points.map(|points| points.score).sum()),
        output: remarks.collect::<Vec<_>>().join("\n"),
        output_format: "text",
        stdout_visibility: "hidden",
        tests,
    }
}

/// The first test carries the score: under all-or-nothing groups and penalties, no case has its own.
fn tests(view: &StudentView, judged: bool) -> Vec<Test> {
    let points = |score| Points { score: rounded(score, 6), max_score: view.max_score };
    let whole = Test {
        points: if judged { view.score.map(points) } else { None },
        ..test(&view.title, Some(view.verdict), text::overview(view))
    };
    let case = |case: &CaseView| test(&case.name, case.verdict, text::plain_case(case));
    [whole].into_iter().chain(view.reached_cases().iter().map(case)).collect()
}

fn test(name: &str, verdict: Option<Verdict>, output: String) -> Test {
    Test {
        name: name.into(),
        points: None,
        status: if verdict == Some(Verdict::Accepted) { "passed" } else { "failed" },
        output,
        output_format: "text",
        visibility: "visible",
    }
}
