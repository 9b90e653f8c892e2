//! One grade, ready to draw: every string in it is bounded and safe to show.

mod case;
mod command;
mod listing;
mod student;

pub use case::{CaseView, Detail, Exhibits};
pub use listing::Listing;
pub use student::StudentView;

use super::{figures, summary};
use crate::model::text::{visible, visible_lines};
use crate::model::{Grade, ProblemGrades, Verdict};
use command::Repeat;
use serde::Serialize;

const MESSAGE_LINES: usize = 40;

#[derive(Serialize)]
pub struct GradeView {
    pub student: String,
    pub title: String,
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub max_score: f64,
    /// Present where it is not the score that counts.
    pub raw_score: Option<String>,
    /// Whether it got as far as any case.
    pub ran: bool,
    pub passed: usize,
    pub adjustments: Vec<String>,
    pub notes: Vec<String>,
    /// The compiler's.
    pub messages: Option<Listing>,
    pub hints: Vec<String>,
    pub cases: Vec<CaseView>,
}

impl GradeView {
    /// Everything, hidden cases included.
    pub fn for_teacher(problem: &ProblemGrades, grade: &Grade) -> Self {
        let repeat = Repeat::new(&grade.origin, &problem.origin);
        let cases = problem.cases.iter().zip(&grade.cases);
        let cases = cases.map(|(record, result)| CaseView::shown(record, result, repeat.as_ref()));
        Self {
            notes: grade.notes.iter().map(visible_lines).collect(),
            hints: grade.hints.iter().map(|hint| visible_lines(&hint.text)).collect(),
            cases: cases.collect(),
            ..Self::outline(problem, grade)
        }
    }

    /// The parts that no hidden case can have touched.
    fn outline(problem: &ProblemGrades, grade: &Grade) -> Self {
        let messages = grade.build.as_ref().map(|build| build.messages.trim_end());
        let messages = messages.filter(|messages| !messages.is_empty());
        Self {
            student: summary::student(grade),
            title: visible(&problem.title),
            verdict: grade.verdict,
            score: grade.score,
            max_score: grade.max_score,
            raw_score: figures::raw_score(grade),
            ran: grade.verdict != Verdict::CompileError
                && grade.cases.iter().any(|case| case.verdict.is_some()),
            passed: grade.passed(),
            adjustments: grade.adjustments.iter().map(|it| visible(&it.reason)).collect(),
            notes: Vec::new(),
            messages: messages.map(|messages| Listing::of_text(messages, MESSAGE_LINES)),
            hints: Vec::new(),
            cases: Vec::new(),
        }
    }
}
