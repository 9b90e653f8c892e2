//! What all requests and workers share.

use super::archives::Archives;
use super::queue::Queue;
use super::secrets::StoredPassword;
use super::store::{Depth, Session, StoredRun};
use super::throttle::Throttle;
use super::tries::Tries;
use super::upload::Uploads;
use super::{ListedProblem, PublicUrl, Refusal, Served, ServerError, Service, Store};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::watch;

pub struct Site<S: Service> {
    pub served: Served<S>,
    pub memory: S::Memory,
    pub url: Option<PublicUrl>,
    /// Tells the organiser of something that went wrong on our side.
    warn: fn(&str),
    pub(super) to_judge: Queue,
    pub runs: Throttle,
    pub questions: Throttle,
    pub drafts: Throttle,
    pub(super) reading: watch::Sender<(Arc<Logins>, Arc<S::Snapshot>)>,
    refreshing: Mutex<()>,
    pub(super) to_explain: Queue,
    pub(super) to_fix: Queue,
    pub(super) archives: Archives,
    pub(super) sign_ins: Throttle,
    pub(super) uploads: Uploads,
    pub(super) tries: Tries,
    pub(super) try_rate: Throttle,
}

pub struct Logins {
    pub sessions: HashMap<String, Session>,
    pub passwords: HashMap<String, StoredPassword>,
}

/// How much of the database has to be read again.
pub enum Change {
    Any,
    Logins,
    /// That account's runs, or its requests.
    RunsOf(String),
    /// What a course's history has gained.
    Decisions,
}

impl<S: Service> Site<S> {
    pub(super) fn new(
        served: Served<S>,
        url: Option<PublicUrl>,
        warn: fn(&str),
    ) -> Result<Self, ServerError> {
        let snapshot = S::snapshot(&served, None, &Change::Any)?;
        let reading = (logins(&served.grader.store)?, Arc::new(snapshot));
        Ok(Self {
            reading: watch::Sender::new(reading),
            served,
            memory: S::Memory::default(),
            url,
            warn,
            refreshing: Mutex::default(),
            to_judge: Queue::default(),
            to_explain: Queue::default(),
            to_fix: Queue::default(),
            archives: Archives::default(),
            uploads: Uploads::default(),
            tries: Tries::default(),
            try_rate: Throttle::per_minute(20),
            sign_ins: Throttle::per_minute(10),
            runs: Throttle::per_minute(10),
            questions: Throttle::per_minute(5),
            drafts: Throttle::per_minute(120),
        })
    }

    pub fn store(&self) -> &Store {
        &self.served.grader.store
    }

    /// It may be newer than a visit's.
    pub fn snapshot(&self) -> Arc<S::Snapshot> {
        self.reading.borrow().1.clone()
    }

    /// Has a judged run explained one step further, unless it has come as far as `wanted`.
    pub fn look_into(&self, run: &StoredRun, wanted: Depth) -> bool {
        let is_owed = run.has_failed() && !run.waiting && run.depth < wanted;
        match run.depth {
            _ if !is_owed => {}
            Depth::Verdict => self.to_explain.push(run.ticket()),
            _ => self.to_fix.push_instead(run.ticket()),
        }
        is_owed
    }

    /// Reads the database again, and wakes every page that waits for a change.
    pub(super) fn refresh(&self, change: &Change) {
        // One at a time, or an older reading could replace a newer one.
        let _turn = self.refreshing.lock().unwrap_or_else(PoisonError::into_inner);
        let (old_logins, old) = self.reading.borrow().clone();
        let snapshot = || S::snapshot(&self.served, Some(&old), change).map(Arc::new);
        let read = || -> Result<_, ServerError> {
            Ok(match change {
                Change::Any => (logins(self.store())?, snapshot()?),
                Change::Logins => (logins(self.store())?, old.clone()),
                Change::RunsOf(_) | Change::Decisions => (old_logins, snapshot()?),
            })
        };
        match read() {
            Ok(reading) => drop(self.reading.send_replace(reading)),
            Err(error) => self.warn(&error),
        }
    }

    pub(super) fn warn(&self, cause: &dyn std::fmt::Display) {
        (self.warn)(&cause.to_string());
    }

    /// The organiser reads the cause. A visitor does not, since it can name hidden things.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Refusal {
        self.warn(&cause);
        Refusal::fault(S::STAFF)
    }

    /// Does slow work, while another thread answers the requests that this one would have. It goes
    /// on to its end even if the browser hangs up.
    pub fn blocking<T>(&self, work: impl FnOnce() -> Result<T, ServerError>) -> Result<T, Refusal> {
        let done = tokio::task::block_in_place(|| panic::catch_unwind(AssertUnwindSafe(work)));
        done.map_err(|_| self.fault("a request crashed"))?.map_err(|error| self.fault(error))
    }

    /// Like [`Self::blocking`], for work that writes. The page that follows shows what it wrote.
    pub fn change<T>(
        &self,
        change: Change,
        write: impl FnOnce(&Store) -> Result<T, ServerError>,
    ) -> Result<T, Refusal> {
        self.blocking(|| write(self.store()).inspect(|_| self.refresh(&change)))
    }

    /// Has one run judged again, on the tests in use.
    pub fn repeat(&self, run: i64) -> Result<(), Refusal> {
        self.change(Change::Any, |store| store.repeat(run)).map(|it| self.to_judge.push(it))
    }

    /// Reads a problem's files again, and has its runs judged on them. `done` is `rejudged` or the like.
    pub fn rejudge(&self, listed: &ListedProblem, done: &str) -> Result<(), Refusal> {
        // Only the staff asks for this, and may read what is wrong with a problem.
        let refusal = |error| Refusal::bad(format_args!("Nothing was {done}: {error}"));
        let reopened = self.change(Change::Any, |_| Ok(self.served.reopen(&[listed])))?;
        for ticket in reopened.map_err(refusal)? {
            self.to_judge.push(ticket);
        }
        Ok(())
    }
}

fn logins(store: &Store) -> Result<Arc<Logins>, ServerError> {
    Ok(Arc::new(Logins { sessions: store.sessions()?, passwords: store.passwords()? }))
}
