//! What a grading leaves for the next one.

use super::options::Options;
use super::roster;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// The percent of the score that each late id loses.
pub type Penalties = BTreeMap<String, f64>;
/// The source hash that each override was written for, by id and wording.
pub type Pins = BTreeMap<String, String>;

/// The teacher's file that a student's penalty or extension came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LateSource {
    List,
    Sheet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lateness {
    Seconds(i64),
    /// By the word of the LMS or of the teacher's list.
    Marked,
    /// As `Marked`, where the price goes by the clock.
    NeedsTime,
}

/// What the ids of a problem's students stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ids {
    /// A student has the same one in every problem.
    #[default]
    Lasting,
    /// Moodle numbers the participants of each assignment anew.
    Participants,
    Teams,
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
    #[serde(default, rename = "grounds")]
    pub late_sources: BTreeMap<String, LateSource>,
    #[serde(default)]
    pub lateness: BTreeMap<String, Lateness>,
    pub pins: Pins,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub ids: Ids,
    /// By id, the email addresses in Moodle's worksheet.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub addresses: BTreeMap<String, String>,
}

impl ProblemLedger {
    pub fn set_late(
        &mut self,
        id: &str,
        lateness: Option<Lateness>,
        percent: f64,
        source: Option<LateSource>,
    ) {
        fn set<T>(map: &mut BTreeMap<String, T>, id: &str, value: Option<T>) {
            map.remove(id);
            map.extend(value.map(|value| (id.to_owned(), value)));
        }
        set(&mut self.lateness, id, lateness);
        set(&mut self.penalties, id, (percent > 0.0).then_some(percent));
        set(&mut self.late_sources, id, source);
    }

    pub fn drop_those_gone_from(&mut self, problem: &ProblemGrades) {
        let ids: HashSet<_> = problem.submissions.iter().map(|grade| &grade.id).collect();
        self.lateness.retain(|id, _| ids.contains(id));
        self.penalties.retain(|id, _| ids.contains(id));
        self.addresses.retain(|id, _| ids.contains(id));
    }
}

impl Default for Ledger {
    fn default() -> Self {
        Self { format: Self::FORMAT, overrides: None, problems: BTreeMap::new() }
    }
}

impl Ledger {
    pub(super) const FORMAT: u32 = 1;

    pub fn remember(&mut self, problem: &str, options: Options) {
        self.of_problem(problem).options = options;
    }

    pub(super) fn of_problem(&mut self, problem: &str) -> &mut ProblemLedger {
        self.problems.entry(problem.to_owned()).or_default()
    }
}

/// What the grading before this one left.
#[derive(Clone)]
pub struct Earlier {
    pub gradebook: Gradebook,
    pub ledger: Ledger,
}

impl Earlier {
    /// As they were stored.
    pub fn options(&self, problem: &str) -> Option<&Options> {
        self.ledger.problems.get(problem).map(|ledger| &ledger.options)
    }

    /// Takes out those whom only a roster listed, and what it said of the others.
    pub fn forget_roster(&mut self, problem: &str) {
        for problem in self.gradebook.problems.iter_mut().filter(|it| it.name == problem) {
            roster::withdraw(problem);
        }
    }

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
