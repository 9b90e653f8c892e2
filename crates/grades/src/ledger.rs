//! What a grading leaves for the next one.

use super::batch::Batch;
use super::final_score::Delay;
use super::options::Options;
use super::roster;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The teacher's file that a student's penalty or extension came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LateFile {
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
    /// The worksheet does not know of this work.
    NoTime,
    /// The time that is given is that of earlier work.
    OldTime,
}

/// The work that a time was first seen with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedWork {
    pub file: LateFile,
    /// As it is written there.
    pub time: String,
    pub source: String,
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
    /// The percent of the score that each late id loses.
    pub penalties: BTreeMap<String, f64>,
    #[serde(default, rename = "grounds")]
    pub late_files: BTreeMap<String, LateFile>,
    #[serde(default)]
    pub lateness: BTreeMap<String, Lateness>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub timed_work: BTreeMap<String, TimedWork>,
    /// The source hash that each override was written for, by id and wording.
    #[serde(rename = "pins")]
    pub override_sources: BTreeMap<String, String>,
    /// Likewise, the points that the problem had.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub override_points: BTreeMap<String, f64>,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub ids: Ids,
    /// By id, the email addresses in Moodle's worksheet.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub addresses: BTreeMap<String, String>,
    /// The keys of the names that a roster or a sheet has for several people.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub shared_names: BTreeSet<String>,
}

impl ProblemLedger {
    pub fn delay(&self, grade: &Grade) -> Option<Delay> {
        let percent = self.penalties.get(&grade.id).copied();
        // The first release recorded only the penalty.
        let marked = (percent.is_some() || grade.late).then_some(Lateness::Marked);
        let lateness = self.lateness.get(&grade.id).copied().or(marked)?;
        Some(Delay { lateness, percent: percent.unwrap_or(0.0) })
    }

    pub fn set_late(
        &mut self,
        id: &str,
        lateness: Option<Lateness>,
        percent: f64,
        file: Option<LateFile>,
    ) {
        fn set<T>(map: &mut BTreeMap<String, T>, id: &str, value: Option<T>) {
            map.remove(id);
            map.extend(value.map(|value| (id.to_owned(), value)));
        }
        set(&mut self.lateness, id, lateness);
        set(&mut self.penalties, id, (percent > 0.0).then_some(percent));
        set(&mut self.late_files, id, file);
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

    /// Those of the problems that are not graded this time.
    pub fn other_options(&self, batches: &[Batch]) -> impl Iterator<Item = &Options> {
        let is_other = |name: &String| batches.iter().all(|batch| batch.problem != *name);
        self.ledger.problems.iter().filter(move |it| is_other(it.0)).map(|it| &it.1.options)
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

    pub(super) fn grades(&self, problem: &str) -> std::slice::Iter<'_, Grade> {
        self.problem(problem).map(|problem| problem.submissions.iter()).unwrap_or_default()
    }

    pub(super) fn has_version(&self, problem: &str, digest: &str) -> bool {
        self.ledger.problems.get(problem).is_some_and(|entry| entry.digest == digest)
    }
}
