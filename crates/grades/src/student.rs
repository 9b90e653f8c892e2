//! Who a grade is for, and how students are named to the teacher.

use seedjudge_core::model::text::{listed, visible};
use seedjudge_core::model::{Grade, InputError};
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
pub fn remark_on(what: &str, names: &[impl AsRef<str>]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{}: {}", visible(what), listed(names)))
}
