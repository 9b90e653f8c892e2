//! What a grading leaves for the next one.

use crate::model::{Grade, Gradebook, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The percent of the score that each late id loses.
pub type Penalties = BTreeMap<String, f64>;
/// The source hash that each override was written for, by id and wording.
pub type Pins = BTreeMap<String, String>;

/// The teacher's file that a student's penalty or extension came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    List,
    Sheet,
}

/// What the next grading must know beyond the gradebook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub(super) format: u32,
    /// The overrides file in force, unless it is the folder's own.
    pub(super) overrides: Option<String>,
    pub(super) problems: BTreeMap<String, ProblemLedger>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemLedger {
    /// The version of the problem that the grades are for.
    pub digest: String,
    pub penalties: Penalties,
    #[serde(default)]
    pub grounds: BTreeMap<String, Ground>,
    pub pins: Pins,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { format: Self::FORMAT, overrides: None, problems: BTreeMap::new() }
    }
}

impl Ledger {
    pub(super) const FORMAT: u32 = 1;

    pub(super) fn of_problem(&mut self, problem: &str) -> &mut ProblemLedger {
        self.problems.entry(problem.to_owned()).or_default()
    }
}

/// What the grading before this one left.
pub struct Earlier {
    pub gradebook: Gradebook,
    pub ledger: Ledger,
}

impl Earlier {
    pub(super) fn problem(&self, name: &str) -> Option<&ProblemGrades> {
        self.gradebook.problems.iter().find(|problem| problem.name == name)
    }

    pub(super) fn grades<'a>(&'a self, problem: &str) -> std::slice::Iter<'a, Grade> {
        self.problem(problem).map(|problem| problem.submissions.iter()).unwrap_or_default()
    }

    pub(super) fn has_version(&self, problem: &str, digest: &str) -> bool {
        self.ledger.problems.get(problem).is_some_and(|entry| entry.digest == digest)
    }
}
