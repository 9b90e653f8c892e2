//! A database, a judge, and the problems ready to judge.

use super::statement::statement_html;
use super::{ServerError, Store};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{CaseRecord, ProblemGrades};
use seedjudge_judge::problem::{LIBRARY, Problem};
use seedjudge_judge::{GradeOptions, Judge, Prepared, pool};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub struct Grader {
    pub store: Store,
    pub judge: Judge,
    editions: Mutex<HashMap<String, Arc<Edition>>>,
}

/// A problem's place in a contest or a course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedProblem {
    /// Its letter or its name, under which its runs are stored.
    pub key: String,
    pub path: PathBuf,
}

/// A problem as it was read at one moment.
pub struct Edition {
    pub prepared: Prepared,
    /// Equal for two editions that grade alike.
    pub id: String,
    pub digest: String,
    /// Of what its page shows.
    pub wording: u64,
    /// Grades of nobody, with no cases either, which is cheap to copy.
    pub heading: ProblemGrades,
    pub cases: Vec<CaseRecord>,
    /// Taken before its unit tests were listed.
    digest_as_read: String,
    listed: ListedProblem,
    revision: i64,
    statement: OnceLock<Option<String>>,
}

impl ListedProblem {
    /// `written` is a path from `folder`, or a name in its `problems/` or the current folder's.
    pub fn new(key: String, folder: &Path, written: &Path) -> Self {
        let is_name = written.components().count() == 1;
        let is_there = |path: &PathBuf| Problem::is_at(path);
        let places = [folder.join(written), folder.join(LIBRARY).join(written)];
        let found = places.into_iter().find(is_there);
        let path =
            found.unwrap_or_else(|| if is_name { written.into() } else { folder.join(written) });
        Self { key, path }
    }
}

impl Edition {
    /// `address` is that of the problem's page.
    pub fn statement_html(&self, address: &str) -> Option<&str> {
        let Problem { statement, figures, .. } = &self.prepared.problem;
        let html = || statement.as_ref().map(|text| statement_html(text, figures, address));
        self.statement.get_or_init(html).as_deref()
    }

    /// Whether the problem's files would judge otherwise than when they were read.
    pub fn is_edited(&self) -> bool {
        !Problem::find(&self.listed.path).is_ok_and(|saved| saved.digest() == self.digest_as_read)
    }

    pub fn problem(&self) -> &Problem {
        &self.prepared.problem
    }
}

impl Grader {
    pub fn new(store: Store, judge: Judge) -> Self {
        // The database holds everyone's sources.
        judge.protect_folder_of(&store.path);
        Self { store, judge, editions: Mutex::default() }
    }

    /// Finds a broken problem now, rather than at the first run.
    pub fn prepare_all<'a>(
        &self,
        problems: impl IntoIterator<Item = &'a ListedProblem>,
    ) -> Result<(), ServerError> {
        let prepare = |listed: &&ListedProblem| self.current(listed).map(drop);
        pool::map(&Vec::from_iter(problems), self.judge.jobs(), prepare).into_iter().collect()
    }

    /// The problem as it was last read, which takes no waiting.
    pub fn edition(&self, key: &str) -> Option<Arc<Edition>> {
        self.editions().get(key).cloned()
    }

    /// The problem, read again if any process has asked for a rejudge of it since.
    pub fn current(&self, listed: &ListedProblem) -> Result<Arc<Edition>, ServerError> {
        let revision = self.store.revision(&listed.key)?;
        let is_current = |it: &Arc<Edition>| it.revision >= revision && it.listed == *listed;
        if let Some(edition) = self.edition(&listed.key).filter(is_current) {
            return Ok(edition);
        }
        let fresh = Arc::new(self.read(listed, revision)?);
        let mut editions = self.editions();
        // Another thread may have read a later revision meanwhile.
        let kept = editions.get(&listed.key).cloned().filter(is_current).unwrap_or(fresh);
        editions.insert(listed.key.clone(), kept.clone());
        Ok(kept)
    }

    pub(super) fn read(
        &self,
        listed: &ListedProblem,
        revision: i64,
    ) -> Result<Edition, ServerError> {
        let problem = Problem::find(&listed.path)?;
        let digest_as_read = problem.digest();
        let problem = self.judge.list_tests(problem)?;
        // Before a time limit is inferred, which may come out otherwise each time.
        let digest = problem.digest();
        let prepared = self.judge.prepare(problem)?;
        let mut heading = self.judge.grade(&prepared, &[], &GradeOptions::default(), &|_| {});
        let cases = std::mem::take(&mut heading.cases);
        let each = cases.iter().map(|case| (&case.name, &case.group, case.hidden, &case.digest));
        let id = Key::of("edition", (&digest, each.collect::<Vec<_>>())).hex()[..16].to_owned();
        let problem = &prepared.problem;
        let public = cases.iter().filter(|case| !case.hidden).map(|case| &case.digest);
        let figures = problem.figures.iter().map(|(_, content)| content.hash());
        let wording = super::fingerprint((
            (&problem.title, &problem.statement, problem.limits.time_ms),
            (public.collect::<Vec<_>>(), figures.collect::<Vec<_>>()),
        ));
        let (listed, statement) = (listed.clone(), OnceLock::new());
        Ok(Edition {
            prepared,
            id,
            digest,
            wording,
            heading,
            cases,
            digest_as_read,
            listed,
            revision,
            statement,
        })
    }

    fn editions(&self) -> MutexGuard<'_, HashMap<String, Arc<Edition>>> {
        self.editions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
