use super::{Earlier, regrade};
use crate::intake::Layout;
use crate::model::{Grade, InputError};
use serde::{Deserialize, Serialize};

/// One class on one problem: what is known of it before anything is judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub problem: String,
    /// Equal for two versions of the problem that grade alike.
    pub digest: String,
    pub max_score: f64,
    /// The folder or download, as the teacher named it.
    pub class: String,
    pub layout: Layout,
    /// Everyone in it, whether chosen or not.
    pub students: Vec<Student>,
    /// The ids to grade. Empty for all.
    pub only: Vec<String>,
}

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

impl Batch {
    pub fn chooses(&self, id: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|chosen| chosen == id)
    }

    pub fn chosen(&self) -> impl Iterator<Item = &Student> {
        self.students.iter().filter(|student| self.chooses(&student.id))
    }

    /// Everyone who has handed in work: here, or in an earlier run whose grade is kept.
    pub fn students_with(&self, earlier: Option<&Earlier>) -> Vec<Student> {
        let kept = earlier.map(|earlier| regrade::graded_elsewhere(self, earlier));
        let kept = kept.into_iter().flatten();
        self.students.iter().cloned().chain(kept.map(Student::from)).collect()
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
