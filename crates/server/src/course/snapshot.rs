//! Everyone's hand-ins, requests and decisions at one moment, in memory.

use super::Course;
use super::assignment::{Assignment, Marking};
use super::comments::Comments;
use super::work::Work;
use crate::store::{Request, StoredRun};
use crate::{Account, Edition, ServerError, Store, fingerprint};
use jiff::Timestamp;
use seedjudge_core::model::Extension;
use seedjudge_grades::Decision;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

static NOTHING: LazyLock<OnAssignment> = LazyLock::new(OnAssignment::default);
static NO_COMMENTS: Comments = Comments::new();

#[derive(Clone)]
pub struct Snapshot {
    pub course: Arc<Course>,
    /// Of the settings.
    pub fingerprint: u64,
    /// By student.
    records: BTreeMap<String, Arc<Records>>,
    for_all: Arc<ForAll>,
    /// By assignment: when it closes for the last student. Absent if it never does.
    last_closes: HashMap<String, Timestamp>,
}

/// What has been decided about assignments as a whole.
struct ForAll {
    /// The history has no entry up to this one that the snapshot lacks.
    entry: i64,
    /// By assignment.
    comments: BTreeMap<String, Comments>,
    released: BTreeSet<String>,
}

/// One student's.
#[derive(Default)]
struct Records {
    /// By assignment.
    works: BTreeMap<String, OnAssignment>,
    requests: Vec<Request>,
    fingerprint: u64,
}

#[derive(Default)]
struct OnAssignment {
    runs: Vec<StoredRun>,
    decision: Decision,
    /// All that a student may know of the decision while marks are held.
    time_and_attempts: Decision,
}

/// What one id has on one assignment, whether or not the settings have either.
pub struct StoredWork<'a> {
    pub student: &'a str,
    pub assignment: &'a str,
    pub runs: &'a [StoredRun],
    pub is_decided: bool,
}

impl Snapshot {
    pub fn read(course: Arc<Course>, store: &Store) -> Result<Self, ServerError> {
        let mut snapshot = Self {
            fingerprint: fingerprint(format!("{course:?}")),
            for_all: ForAll::read(store)?,
            records: Records::read(store, None)?,
            last_closes: HashMap::new(),
            course,
        };
        snapshot.find_last_closes();
        Ok(snapshot)
    }

    /// Reads again only `student` and those whom the history has named since. So a hand-in or a
    /// mark costs the same in week 1 and in week 14.
    pub fn caught_up(&self, student: Option<&str>, store: &Store) -> Result<Self, ServerError> {
        let mut snapshot = self.clone();
        let mut students = Vec::from_iter(student.map(str::to_owned));
        if store.latest_entry()? != self.for_all.entry {
            snapshot.for_all = ForAll::read(store)?;
            students.extend(store.decided_since(self.for_all.entry)?);
        }
        for id in &students {
            snapshot.records.remove(id);
            snapshot.records.extend(Records::read(store, Some(id))?);
        }
        if students.iter().any(|id| !self.extensions_of(id).eq(snapshot.extensions_of(id))) {
            snapshot.find_last_closes();
        }
        Ok(snapshot)
    }

    fn extensions_of(&self, id: &str) -> impl Iterator<Item = (&String, &Extension)> {
        let works = self.records.get(id).into_iter().flat_map(|own| &own.works);
        works.filter_map(|(name, work)| Some((name, work.decision.extension.as_ref()?)))
    }

    fn find_last_closes(&mut self) {
        let last = |assignment: &Assignment| {
            let last = self.class(assignment).filter_map(|work| work.window.closes).max()?;
            Some((assignment.name().to_owned(), last))
        };
        self.last_closes = self.course.assignments.iter().filter_map(last).collect();
    }

    /// As the staff see it.
    pub fn work<'a>(&'a self, assignment: &'a Assignment, student: &'a Account) -> Work<'a> {
        let own = self.stored(assignment, student);
        Work::new(assignment, student, &own.runs, &own.decision, self.comments(assignment))
    }

    /// As its student sees it: with no mark, comment or override while those are held.
    pub fn own_work<'a>(&'a self, assignment: &'a Assignment, student: &'a Account) -> Work<'a> {
        if !self.is_held(assignment) {
            return self.work(assignment, student);
        }
        let own = self.stored(assignment, student);
        Work::new(assignment, student, &own.runs, &own.time_and_attempts, &NO_COMMENTS)
    }

    fn stored(&self, assignment: &Assignment, student: &Account) -> &OnAssignment {
        let records = self.records.get(&student.id);
        records.and_then(|own| own.works.get(assignment.name())).unwrap_or(&NOTHING)
    }

    /// Every student's, with or without a hand-in.
    pub fn class<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = Work<'a>> {
        self.course.students.iter().map(|student| self.work(assignment, student))
    }

    pub fn is_held(&self, assignment: &Assignment) -> bool {
        assignment.marks == Marking::Held && !self.for_all.released.contains(assignment.name())
    }

    pub fn comments(&self, assignment: &Assignment) -> &Comments {
        self.for_all.comments.get(assignment.name()).unwrap_or(&NO_COMMENTS)
    }

    /// How many of the class's hand-ins were judged by other tests than those of `edition`.
    pub fn outdated_runs(&self, assignment: &Assignment, edition: &Edition) -> usize {
        let runs = self.class(assignment).flat_map(|work| work.runs);
        runs.filter(|run| run.is_older_than(&edition.id)).count()
    }

    /// By assignment, and then by time.
    pub fn runs_of(&self, student: &Account) -> impl Iterator<Item = &StoredRun> {
        let works = self.records.get(&student.id).into_iter().flat_map(|own| own.works.values());
        works.flat_map(|work| &work.runs)
    }

    /// The oldest first.
    pub fn requests_of(&self, student: &Account) -> &[Request] {
        self.records.get(&student.id).map_or(&[], |own| &own.requests)
    }

    /// Of all that the staff can see of a student.
    pub fn fingerprint_of(&self, student: &Account) -> u64 {
        self.records.get(&student.id).map_or(0, |own| own.fingerprint)
    }

    /// The number of the history's latest.
    pub fn entry(&self) -> i64 {
        self.for_all.entry
    }

    /// When its hidden cases are shown: once nobody can hand in any more.
    pub fn last_close(&self, assignment: &Assignment) -> Option<Timestamp> {
        self.last_closes.get(assignment.name()).copied()
    }

    /// By student, then by assignment.
    pub fn stored_work(&self) -> Vec<StoredWork<'_>> {
        let mut all = Vec::new();
        for (student, own) in &self.records {
            for (assignment, OnAssignment { runs, decision, .. }) in &own.works {
                let is_decided = !is_cleared(decision);
                if is_decided || !runs.is_empty() {
                    all.push(StoredWork { student, assignment, runs, is_decided });
                }
            }
        }
        all
    }

    /// The assignments on which nothing that was decided about a student still stands.
    pub fn cleared_decisions(&self, id: &str) -> impl Iterator<Item = &str> {
        let works = self.records.get(id).into_iter().flat_map(|own| &own.works);
        works.filter(|(_, it)| is_cleared(&it.decision)).map(|(assignment, _)| assignment.as_str())
    }
}

impl ForAll {
    fn read(store: &Store) -> Result<Arc<Self>, ServerError> {
        let (entry, mut comments) = (store.latest_entry()?, BTreeMap::<_, Comments>::new());
        for (problem, id, comment) in store.comments()? {
            comments.entry(problem).or_default().insert(id, comment);
        }
        Ok(Arc::new(Self { entry, comments, released: store.released()?.into_iter().collect() }))
    }
}

impl Records {
    /// One student's or everyone's.
    fn read(store: &Store, only: Option<&str>) -> Result<BTreeMap<String, Arc<Self>>, ServerError> {
        let mut all = BTreeMap::<_, Self>::new();
        for run in store.runs(only)? {
            let own = all.entry(run.account.clone()).or_default();
            own.works.entry(run.problem.clone()).or_default().runs.push(run);
        }
        for (account, problem, decision) in store.decisions(only)? {
            let work = all.entry(account).or_default().works.entry(problem).or_default();
            work.time_and_attempts.extension.clone_from(&decision.extension);
            work.time_and_attempts.more_attempts = decision.more_attempts;
            work.decision = decision;
        }
        for request in store.requests(only)? {
            all.entry(request.account.clone()).or_default().requests.push(request);
        }
        let finished = |(id, mut own): (String, Self)| {
            let works = own.works.values().map(|it| (&it.runs, format!("{:?}", it.decision)));
            own.fingerprint = fingerprint((Vec::from_iter(works), &own.requests));
            (id, Arc::new(own))
        };
        Ok(all.into_iter().map(finished).collect())
    }
}

fn is_cleared(decision: &Decision) -> bool {
    let is_unmarked = decision.marks.is_empty() && decision.comment.is_empty();
    let has_usual_dates_and_attempts = decision.extension.is_none() && decision.more_attempts == 0;
    is_unmarked
        && has_usual_dates_and_attempts
        && decision.set_score.is_none()
        && decision.line_comments.is_empty()
}
