//! Who a grade is for, and how students are named to the teacher.

use seedjudge_core::model::text::{listed, points, visible};
use seedjudge_core::model::{Grade, InputError, MISSING, ProblemGrades};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
}

impl Student {
    /// `70123 (Ana Silva)`, or just `ada`.
    pub fn label(&self) -> String {
        if self.name == self.id { self.id.clone() } else { format!("{} ({})", self.id, self.name) }
    }
}

impl From<&Grade> for Student {
    fn from(grade: &Grade) -> Self {
        Self { id: grade.id.clone(), name: grade.name.clone() }
    }
}

/// The error for an id that no student has, with the likeliest one that was meant.
pub fn unknown_id(error: InputError, id: &str, students: &[Student]) -> InputError {
    let likeness = |student: &&Student| {
        let nearest =
            strsim::jaro_winkler(id, &student.id).max(strsim::jaro_winkler(id, &student.name));
        (nearest * 1000.0) as u32
    };
    match students.iter().max_by_key(likeness).filter(|student| likeness(student) >= 700) {
        Some(student) => error.with_hint(format!("the closest id is {}", student.label())),
        None => error.with_hint("`seedjudge grade` lists the ids"),
    }
}

/// A remark that ends in a list of names, unless there are none.
pub fn remark_on(what: &str, names: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    let mut names = names.into_iter().peekable();
    names.peek().is_some().then(|| format!("{}: {}", visible(what), listed(names)))
}

/// Why a student is listed though nothing of theirs was judged.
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
