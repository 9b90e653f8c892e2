//! Everyone's hand-ins and decisions at one moment, in memory.

use super::Course;
use super::assignment::Assignment;
use super::work::Work;
use crate::store::StoredRun;
use crate::{Account, Edition, ServerError, Store, fingerprint};
use jiff::Timestamp;
use seedjudge_grades::Decision;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, OnceLock};

static NO_DECISION: LazyLock<Decision> = LazyLock::new(Decision::default);

#[derive(Clone)]
pub struct Snapshot {
    pub course: Arc<Course>,
    /// Of the settings.
    pub fingerprint: u64,
    /// By student.
    records: HashMap<String, Arc<Records>>,
    /// By assignment: when it closes for the last student. Absent if it never does.
    releases: HashMap<String, Timestamp>,
    /// Worked out when first asked for, since every page of the staff shows them.
    pub(super) unlisted_notices: OnceLock<Vec<String>>,
}

#[derive(Clone, Default)]
struct Records {
    runs: Vec<StoredRun>,
    /// By assignment.
    decisions: HashMap<String, Decision>,
    decisions_fingerprint: u64,
}

/// What one id has on one assignment, whether or not the settings have either.
pub struct StoredWork<'a> {
    pub student: &'a str,
    pub assignment: &'a str,
    pub runs: Vec<&'a StoredRun>,
    pub is_decided: bool,
}

impl Snapshot {
    pub fn read(course: Arc<Course>, store: &Store) -> Result<Self, ServerError> {
        let mut records = HashMap::<_, Records>::new();
        for run in store.runs(None)? {
            records.entry(run.account.clone()).or_default().runs.push(run);
        }
        for (account, problem, decision) in store.decisions()? {
            let own = records.entry(account).or_default();
            own.decisions_fingerprint =
                fingerprint((own.decisions_fingerprint, &problem, format!("{decision:?}")));
            own.decisions.insert(problem, decision);
        }
        let mut snapshot = Self {
            fingerprint: fingerprint(format!("{course:?}")),
            records: records.into_iter().map(|(id, own)| (id, Arc::new(own))).collect(),
            releases: HashMap::new(),
            unlisted_notices: OnceLock::new(),
            course: course.clone(),
        };
        for assignment in &course.assignments {
            let last = snapshot.class(assignment).filter_map(|work| work.window.closes).max();
            snapshot.releases.extend(last.map(|last| (assignment.name().to_owned(), last)));
        }
        Ok(snapshot)
    }

    /// Reads one student's runs again, so that a hand-in costs the same in week 1 and in week 14.
    pub fn with_runs_of(&self, id: &str, store: &Store) -> Result<Self, ServerError> {
        let mut snapshot = self.clone();
        snapshot.unlisted_notices.take();
        Arc::make_mut(snapshot.records.entry(id.to_owned()).or_default()).runs =
            store.runs(Some(id))?;
        Ok(snapshot)
    }

    pub fn work<'a>(&'a self, assignment: &'a Assignment, student: &'a Account) -> Work<'a> {
        let decision =
            self.records.get(&student.id).and_then(|own| own.decisions.get(assignment.name()));
        let decision = decision.unwrap_or(&NO_DECISION);
        let runs = self.runs_of(student).iter().filter(|run| run.problem == assignment.name());
        let window = assignment.window(&student.id, decision);
        Work { assignment, student, runs: runs.collect(), decision, window }
    }

    /// Every student's, with or without a hand-in.
    pub fn class<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = Work<'a>> {
        self.course.students.iter().map(|student| self.work(assignment, student))
    }

    /// How many of the class's hand-ins were judged by other tests than those of `edition`.
    pub fn outdated_runs(&self, assignment: &Assignment, edition: &Edition) -> usize {
        let runs = self.class(assignment).flat_map(|work| work.runs);
        runs.filter(|run| run.is_older_than(&edition.id)).count()
    }

    pub fn runs_of(&self, student: &Account) -> &[StoredRun] {
        self.records.get(&student.id).map_or(&[], |own| &own.runs)
    }

    pub fn fingerprint_of(&self, student: &Account) -> u64 {
        fingerprint(self.records.get(&student.id).map(|own| (&own.runs, own.decisions_fingerprint)))
    }

    /// When its hidden cases are shown: once nobody can hand in any more.
    pub fn release(&self, assignment: &Assignment) -> Option<Timestamp> {
        self.releases.get(assignment.name()).copied()
    }

    /// By student, then by assignment.
    pub fn stored_work(&self) -> Vec<StoredWork<'_>> {
        let mut all = BTreeMap::<_, (Vec<_>, bool)>::new();
        for (student, own) in &self.records {
            for run in &own.runs {
                all.entry((student, &run.problem)).or_default().0.push(run);
            }
            for (assignment, _) in own.decisions.iter().filter(|(_, it)| !is_cleared(it)) {
                all.entry((student, assignment)).or_default().1 = true;
            }
        }
        let all = all.into_iter().map(|((student, assignment), (runs, is_decided))| StoredWork {
            student,
            assignment,
            runs,
            is_decided,
        });
        all.collect()
    }

    /// The assignments on which all that was decided about a student has been taken back.
    pub fn cleared_decisions(&self, id: &str) -> impl Iterator<Item = &str> {
        let decisions = self.records.get(id).into_iter().flat_map(|own| &own.decisions);
        decisions.filter(|(_, it)| is_cleared(it)).map(|(assignment, _)| assignment.as_str())
    }
}

fn is_cleared(decision: &Decision) -> bool {
    let is_unmarked = decision.marks.is_empty() && decision.comment.is_empty();
    let has_usual_dates_and_attempts = decision.extension.is_none() && decision.more_attempts == 0;
    is_unmarked && has_usual_dates_and_attempts && decision.set_score.is_none()
}
