//! One submission's grade: its score, and what judging found.

use super::audience::Audience;
use super::case::{CaseView, Repeat};
use super::comment::CommentView;
use super::findings::{Findings, FindingsView};
use crate::final_score::NOT_MARKED;
use crate::report::{figures, summary};
use seedjudge_core::intake::file_name;
use seedjudge_core::model::{
    Adjustment, Counting, Grade, GroupScore, Mark, Marks, ProblemGrades, Verdict, prose,
};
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
        let has_verdicts = grade.cases.iter().any(|case| case.verdict.is_some());
        let findings = Findings {
            notes: &grade.notes,
            compiler_messages: grade.build.as_ref().map_or("", |build| &build.messages),
            hints: &grade.hints,
            fix: grade.fix.as_ref(),
            public_fix: grade.public_fix.as_ref(),
            is_unscored: grade.verdict == Verdict::JudgeError && has_verdicts,
            language: grade.language,
            sources: &grade.sources,
            cases: problem.cases.iter().zip(&grade.cases).collect(),
            origins: &[&grade.origin, &problem.origin],
            repeat: match audience {
                Audience::Teacher => Repeat::new(&grade.origin, &problem.origin),
                Audience::Student { .. } => Repeat::new(own_path(grade), &problem.name),
            },
        };
        let is_shown = |it: &&Adjustment| audience.is_teacher() || !it.for_teacher;
        let (unmarked, adjustments): (Vec<_>, Vec<_>) = grade
            .adjustments
            .iter()
            .filter(is_shown)
            .partition(|it| it.reason.starts_with(NOT_MARKED));
        let mut findings = findings.view(audience);
        findings.comments = CommentView::all_of(grade);
        // Waiting for marks takes nothing away, so it is only a note.
        findings.notes.extend(unmarked.into_iter().map(adjustment));
        Self {
            student: summary::student(grade),
            title: summary::title(problem),
            verdict: grade.verdict,
            score: grade.score,
            max_score: grade.max_score,
            raw_score: figures::raw_score(grade),
            ran: grade.verdict != Verdict::CompileError && has_verdicts,
            passed: grade.passed(),
            groups: GroupView::all_of(grade),
            marks: shown(&grade.marks),
            adjustments: adjustments.into_iter().map(adjustment).collect(),
            findings,
        }
    }

    /// Every case, or none if it did not get as far as any.
    pub fn reached_cases(&self) -> &[CaseView] {
        if self.ran { &self.findings.cases } else { &[] }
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
        _ if file_name(grade.origin.trim_end_matches('/')) == grade.id => &grade.id,
        _ => "YOUR_FOLDER",
    }
}

/// One line of the sum that makes a score.
#[derive(Serialize)]
pub struct GroupView {
    pub name: String,
    pub passed: usize,
    pub cases: usize,
    pub points: f64,
    pub max_points: Option<f64>,
    /// How the cases count, in words.
    pub counting: String,
}

impl GroupView {
    /// Empty where there is nothing to work out: one group, with all its points.
    fn all_of(grade: &Grade) -> Vec<Self> {
        match grade.groups.as_slice() {
            [only] if Some(only.points) == only.max_points => Vec::new(),
            groups => groups.iter().map(Self::new).collect(),
        }
    }

    fn new(group: &GroupScore) -> Self {
        let &GroupScore { passed, cases, points, max_points, .. } = group;
        Self {
            name: prose::inline(&group.name),
            passed,
            cases,
            points,
            max_points,
            counting: counting(group),
        }
    }
}

fn counting(group: &GroupScore) -> String {
    let words = match group.counting {
        Counting::Blocked => "needs other cases to pass first",
        _ if group.max_points == Some(0.0) => "carries no points",
        Counting::EqualShares => {
            let share = group.max_points.unwrap_or(0.0) / group.cases.max(1) as f64;
            return format!("{} for each case", figures::points(share));
        }
        Counting::Sum => "the sum of what each case earned",
        Counting::Average => "the mean of what each case earned",
        Counting::AllOrNothing => "all or nothing",
        Counting::Lowest => "the worst case decides",
        Counting::Highest => "the best case decides",
        Counting::UntilFailure => "counted up to the first failure",
    };
    words.into()
}
