use super::student::Student;
use seedjudge_core::intake::Layout;
use seedjudge_core::model::{LatePolicy, Marks};
use serde::{Deserialize, Serialize};

/// One class on one problem: what is known of it before anything is judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub problem: String,
    /// Equal for two versions of the problem that grade alike.
    pub digest: String,
    /// Of the cases alone.
    pub max_score: f64,
    /// Neither this nor the rubric is in the digest, since they change no verdict.
    #[serde(default)]
    pub late: Option<LatePolicy>,
    #[serde(default)]
    pub rubric: Marks,
    /// The folder or download, as the teacher named it.
    pub class: String,
    pub layout: Layout,
    /// Everyone in it, whether chosen or not.
    pub students: Vec<Student>,
    /// The ids to grade. Empty for all.
    pub only: Vec<String>,
}

impl Batch {
    pub fn chooses(&self, id: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|chosen| chosen == id)
    }

    pub fn chosen(&self) -> impl Iterator<Item = &Student> {
        self.students.iter().filter(|student| self.chooses(&student.id))
    }
}
