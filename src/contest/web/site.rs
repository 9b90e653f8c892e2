//! What all requests and workers share.

use super::archives::Archives;
use super::options::Options;
use super::queue::Queue;
use super::refusal::Refusal;
use super::snapshot::Snapshot;
use super::throttle::Throttle;
use crate::contest::{ContestError, Jury};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::watch;

pub struct Site {
    pub jury: Jury,
    pub options: Options,
    pub snapshot: watch::Sender<Arc<Snapshot>>,
    refreshing: Mutex<()>,
    pub to_judge: Queue,
    pub to_explain: Queue,
    pub archives: Archives,
    pub sign_ins: Throttle,
    pub runs: Throttle,
    pub questions: Throttle,
}

impl Site {
    pub fn new(jury: Jury, options: Options) -> Result<Self, ContestError> {
        Ok(Self {
            snapshot: watch::Sender::new(Arc::new(Snapshot::read(&jury, None)?)),
            jury,
            options,
            refreshing: Mutex::default(),
            to_judge: Queue::default(),
            to_explain: Queue::default(),
            archives: Archives::default(),
            sign_ins: Throttle::per_minute(10),
            runs: Throttle::per_minute(10),
            questions: Throttle::per_minute(5),
        })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.borrow().clone()
    }

    /// Reads the database again, and wakes every page that waits for a change.
    pub fn refresh(&self) {
        // One at a time, or an older reading could replace a newer one.
        let _turn = self.refreshing.lock().unwrap_or_else(PoisonError::into_inner);
        match Snapshot::read(&self.jury, Some(&self.snapshot())) {
            Ok(snapshot) => drop(self.snapshot.send_replace(Arc::new(snapshot))),
            Err(error) => self.warn(&error),
        }
    }

    pub fn warn(&self, cause: &dyn std::fmt::Display) {
        (self.options.warn)(&cause.to_string());
    }

    /// The organiser reads the cause. A visitor does not, since it can name hidden things.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Refusal {
        self.warn(&cause);
        Refusal::fault()
    }

    /// Does slow work off the threads that answer requests. It goes on to its end even if the
    /// browser hangs up.
    pub async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, ContestError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let site = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&site)).await;
        done.map_err(|panic| self.fault(panic))?.map_err(|error| self.fault(error))
    }

    /// Like [`Self::blocking`], for work that writes. The page that follows shows what it wrote.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        write: impl FnOnce(&Self) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.blocking(|site| Ok(write(site).inspect(|_| site.refresh())?)).await
    }
}
