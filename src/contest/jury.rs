//! A contest at work: its problems ready to judge, and its database.

use super::judgement::Judgement;
use super::store::{self, NewRun, Ticket};
use super::{Contest, ContestError, Store};
use crate::judge::{Explain, GradeOptions, Judge, Prepared, pool};
use crate::model::{SourceFile, Submission};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

pub struct Jury {
    pub contest: Contest,
    pub store: Store,
    pub judge: Judge,
    /// By letter, with the revision at which each was read.
    problems: Mutex<HashMap<String, (i64, Arc<Prepared>)>>,
}

impl Jury {
    pub fn new(contest: Contest, store: Store, judge: Judge) -> Self {
        // The database holds every team's source.
        judge.protect_folder_of(&contest.folder.join(store::FILE_NAME));
        Self { contest, store, judge, problems: Mutex::default() }
    }

    /// Finds a broken problem now, rather than at the first run.
    pub fn prepare_all(&self) -> Result<(), ContestError> {
        let prepare = |letter: &String| self.current_problem(letter).map(drop);
        self.in_parallel(&self.contest.letters(), prepare)
    }

    /// The problem as it was last read, which takes no waiting.
    pub fn problem(&self, letter: &str) -> Option<Arc<Prepared>> {
        self.known(letter).map(|(_, prepared)| prepared)
    }

    /// The problem, read again if any process has asked for a rejudge of it since.
    pub fn current_problem(&self, letter: &str) -> Result<Arc<Prepared>, ContestError> {
        let revision = self.store.revision(letter)?;
        if let Some((_, prepared)) = self.known(letter).filter(|(read_at, _)| *read_at >= revision)
        {
            return Ok(prepared);
        }
        let prepared = Arc::new(self.read_problem(letter)?);
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        problems.insert(letter.to_owned(), (revision, prepared.clone()));
        Ok(prepared)
    }

    fn known(&self, letter: &str) -> Option<(i64, Arc<Prepared>)> {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).get(letter).cloned()
    }

    fn read_problem(&self, letter: &str) -> Result<Prepared, ContestError> {
        let problem = self.contest.load_problem(self.contest.listed_problem(letter)?)?;
        Ok(self.judge.prepare(problem)?)
    }

    /// Records nothing. Any fault of ours is a `JE`.
    fn judge_files(
        &self,
        letter: &str,
        files: Vec<SourceFile>,
        options: GradeOptions,
    ) -> Judgement {
        let judge = || {
            let prepared = self.current_problem(letter).map_err(|error| error.to_string())?;
            let submission = Submission { id: "run".to_owned(), files, ..Submission::default() };
            let mut grades = self.judge.grade(&prepared, &[submission], &options, &|_| {});
            let grade = grades.submissions.pop().ok_or("the judge gave no grade")?;
            Ok(Judgement::of(grade, &grades.cases, options.explain != Explain::Nothing))
        };
        // One run must not take the contest down with it, again at each restart.
        let judged = panic::catch_unwind(AssertUnwindSafe(judge));
        judged
            .unwrap_or_else(|_| Err("the judge crashed".into()))
            .unwrap_or_else(Judgement::not_judged)
    }

    /// Judges a run and only then stores it, with its judgement. A live server never sees it
    /// waiting, and if we are stopped, nothing was acknowledged and nothing is recorded.
    pub fn submit(&self, run: &NewRun, hints: bool) -> Result<(Ticket, Judgement), ContestError> {
        let explain = if hints { Explain::Deep } else { Explain::Nothing };
        loop {
            let revision = self.store.revision(&run.letter)?;
            let judgement = self.judge_files(&run.letter, run.files.clone(), options(explain));
            // A rejudge that began meanwhile could not know of this run.
            if self.store.revision(&run.letter)? == revision {
                return Ok((self.store.add_run(run, Some(&judgement))?, judgement));
            }
        }
    }

    /// Judges a stored run and records the result.
    pub fn settle(&self, ticket: &Ticket) -> Result<Judgement, ContestError> {
        // A rejudge may be asked for because a timeout was in doubt.
        let options = GradeOptions { run_again: ticket.round > 1, ..options(Explain::Nothing) };
        let judgement = self.judge_files(&ticket.letter, self.store.files(ticket.run)?, options);
        self.store.record(ticket, &judgement)?;
        Ok(judgement)
    }

    pub fn settle_all(&self, tickets: &[Ticket]) -> Result<(), ContestError> {
        self.in_parallel(tickets, |ticket| self.settle(ticket).map(drop))
    }

    /// Adds hints to a run's judgement, if it has one. Nothing else in it changes.
    pub fn explain(&self, ticket: &Ticket) -> Result<(), ContestError> {
        let latest = self.store.judgements(ticket.run)?.into_iter().next();
        let Some(mut judgement) = latest.filter(|it| !it.explained) else { return Ok(()) };
        let files = self.store.files(ticket.run)?;
        let again = self.judge_files(&ticket.letter, files, options(Explain::Deep));
        if again.verdict == judgement.verdict {
            judgement.findings.hints = again.findings.hints;
        }
        Ok(self.store.record_explanation(ticket, &judgement)?)
    }

    /// Opens a new round for the runs of some problems, or for one run. If one of the problems is
    /// broken, nothing changes.
    pub fn reopen(
        &self,
        letters: &[String],
        only: Option<i64>,
    ) -> Result<Vec<Ticket>, ContestError> {
        self.in_parallel(letters, |letter| self.read_problem(letter).map(drop))?;
        let mut tickets = Vec::new();
        for letter in letters {
            tickets.extend(self.store.open_round(letter, only)?);
            self.current_problem(letter)?;
        }
        tickets.sort_by_key(|ticket| ticket.run);
        Ok(tickets)
    }

    fn in_parallel<T: Sync>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<(), ContestError> + Sync,
    ) -> Result<(), ContestError> {
        pool::map(items, self.judge.jobs(), work).into_iter().collect()
    }
}

fn options(explain: Explain) -> GradeOptions {
    GradeOptions { stop_at_first_failure: true, explain, ..GradeOptions::default() }
}
