//! One submission's grade: its score, and what judging found.

use super::audience::Audience;
use super::command::Repeat;
use super::findings::{Findings, FindingsView, file_name};
use super::group::GroupView;
use crate::report::{figures, summary};
use seedjudge_core::model::{Adjustment, Grade, Mark, Marks, ProblemGrades, Verdict, prose};
use serde::Serialize;
use std::ops::Deref;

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
    pub groups: Vec<GroupView>,
    pub marks: Marks,
    pub adjustments: Vec<String>,
    pub findings: FindingsView,
}

/// A view that was made for a student. Their formats take no other.
#[derive(Serialize)]
pub struct StudentView(GradeView);

impl StudentView {
    /// `reveal` releases the hidden cases.
    pub fn new(problem: &ProblemGrades, grade: &Grade, reveal: bool) -> Self {
        let audience = Audience::Student { hints: true, hidden_cases: reveal };
        Self(GradeView::new(problem, grade, audience))
    }
}

impl Deref for StudentView {
    type Target = GradeView;

    fn deref(&self) -> &GradeView {
        &self.0
    }
}

impl GradeView {
    pub fn new(problem: &ProblemGrades, grade: &Grade, audience: Audience) -> Self {
        let findings = Findings {
            notes: &grade.notes,
            compiler_messages: grade.build.as_ref().map_or("", |build| &build.messages),
            hints: &grade.hints,
            fix: grade.fix.as_ref(),
            public_fix: grade.public_fix.as_ref(),
            is_unscored: grade.verdict == Verdict::JudgeError
                && grade.cases.iter().any(|case| case.verdict.is_some()),
            sources: &grade.sources,
            cases: problem.cases.iter().zip(&grade.cases).collect(),
            origins: &[&grade.origin, &problem.origin],
            repeat: match audience {
                Audience::Teacher => Repeat::new(&grade.origin, &problem.origin),
                Audience::Student { .. } => Repeat::new(own_path(grade), &problem.name),
            },
        };
        let is_shown = |it: &&Adjustment| audience.is_teacher() || !it.for_teacher;
        Self {
            student: summary::student(grade),
            title: summary::title(problem),
            verdict: grade.verdict,
            score: grade.score,
            max_score: grade.max_score,
            raw_score: figures::raw_score(grade),
            ran: grade.verdict != Verdict::CompileError
                && grade.cases.iter().any(|case| case.verdict.is_some()),
            passed: grade.passed(),
            groups: GroupView::all_of(grade),
            marks: shown(&grade.marks),
            adjustments: grade.adjustments.iter().filter(is_shown).map(adjustment).collect(),
            findings: findings.view(audience),
        }
    }
}

fn shown(marks: &Marks) -> Marks {
    let item = |mark: &Mark| Mark { name: prose::inline(&mark.name), ..*mark };
    let items = marks.items.iter().map(item).collect();
    Marks { items, comment: prose::lines(&marks.comment), stale: marks.stale }
}

fn adjustment(adjustment: &Adjustment) -> String {
    let stale =
        if adjustment.stale { " (written for an earlier version of this work)" } else { "" };
    prose::lines(&adjustment.reason) + stale
}

/// What the student would type for their own work.
fn own_path(grade: &Grade) -> &str {
    match grade.sources.as_slice() {
        [only] => file_name(&only.path),
        _ if file_name(&grade.origin) == grade.id => &grade.id,
        _ => "YOUR_FOLDER",
    }
}
