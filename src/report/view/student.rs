//! What a student may see of a grade. Every student-facing format is drawn from this alone.

use super::{CaseView, Detail, GradeView, Repeat};
use crate::model::text::visible_lines;
use crate::model::{CaseRecord, CaseResult, Grade, Hint, ProblemGrades, Verdict};
use serde::Serialize;
use std::ops::Deref;

const JUDGE_FAULT: &str = "The judge failed on this submission. Your teacher's report says why.";

#[derive(Serialize)]
pub struct StudentView(GradeView);

impl Deref for StudentView {
    type Target = GradeView;

    fn deref(&self) -> &GradeView {
        &self.0
    }
}

impl StudentView {
    /// `reveal` releases the hidden cases. The teacher's paths and checker's messages stay out.
    pub fn new(problem: &ProblemGrades, grade: &Grade, reveal: bool) -> Self {
        let repeat = Repeat::new(own_path(grade), &problem.name);
        let mut withheld = 0;
        let case = |(record, result): (&CaseRecord, &CaseResult)| {
            if reveal || !(record.hidden || result.hidden) {
                return public_case(record, result, repeat.as_ref());
            }
            withheld += 1;
            CaseView {
                name: format!("hidden case {withheld}"),
                verdict: result.verdict,
                failed: result.failed(),
                detail: Detail::Withheld,
            }
        };
        let hint = |hint: &Hint| {
            visible_lines(hint.withheld_text.as_ref().filter(|_| !reveal).unwrap_or(&hint.text))
        };
        let mut hints: Vec<_> = grade.hints.iter().map(hint).collect();
        hints.dedup();
        Self(GradeView {
            notes: notes(problem, grade),
            hints,
            cases: problem.cases.iter().zip(&grade.cases).map(case).collect(),
            ..GradeView::outline(problem, grade)
        })
    }
}

fn public_case(record: &CaseRecord, result: &CaseResult, repeat: Option<&Repeat>) -> CaseView {
    let mut case = CaseView::shown(record, result, repeat);
    if let Detail::Shown { reason, exhibits, .. } = &mut case.detail {
        exhibits.iter_mut().for_each(|exhibits| exhibits.judge_message = None);
        if result.verdict == Some(Verdict::JudgeError) {
            (*reason, *exhibits) = (None, None);
        }
    }
    case
}

fn notes(problem: &ProblemGrades, grade: &Grade) -> Vec<String> {
    let mut notes = grade.notes.clone();
    // That note is about the problem's own programs, and may quote them or name their files.
    let judge_failed = grade.cases.iter().any(|case| case.verdict == Some(Verdict::JudgeError));
    if let Some(first) = notes.first_mut().filter(|_| judge_failed) {
        *first = JUDGE_FAULT.into();
    }
    let without_folder = |note: String, path: &str| note.replace(path, file_name(path));
    let paths = [grade.origin.as_str(), &problem.origin];
    notes
        .into_iter()
        .map(|note| visible_lines(paths.into_iter().fold(note, without_folder)))
        .collect()
}

/// What the student would type for their own work.
fn own_path(grade: &Grade) -> &str {
    match grade.sources.as_slice() {
        [only] => file_name(&only.path),
        _ if file_name(&grade.origin) == grade.id => &grade.id,
        _ => "YOUR_FOLDER",
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(path)
}
