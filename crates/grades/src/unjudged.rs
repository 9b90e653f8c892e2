//! Students who are listed though nothing of theirs was judged.

use super::student::Student;
use seedjudge_core::model::text::points;
use seedjudge_core::model::{Grade, MISSING, ProblemGrades};

#[derive(Debug, thiserror::Error)]
pub enum Unjudged {
    #[error("{MISSING}, but not handed in")]
    Missing,
    #[error("on the roster, but it is not clear which work is theirs: {0}")]
    UnclearWork(String),
    #[error("not graded since the problem changed; its earlier version gave {}/{}", points(*.score), points(*.max))]
    Outdated { score: f64, max: f64 },
    /// A stored gradebook has only the wording.
    #[error("{0}")]
    AsRecorded(String),
}

impl Unjudged {
    pub fn recorded_in(grade: &Grade) -> Self {
        Self::AsRecorded(grade.notes.first().cloned().unwrap_or_default())
    }

    /// A `JE` on which nothing ran.
    pub fn grade(self, problem: &ProblemGrades, student: &Student) -> Grade {
        let grade = Grade::unjudged(&student.id, &student.name, &problem.cases, problem.max_score);
        Grade { notes: vec![self.to_string()], ..grade }
    }
}

/// Whether a grade stands for a roster's row, not for a submission.
pub fn is_absence(grade: &Grade) -> bool {
    grade.origin.is_empty()
}
