//! A contest or a course at work: its settings as they are now, its database and its problems.

use super::{Grader, ServerError, Settings, Store};
use jiff::Timestamp;
use seedjudge_judge::Judge;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

pub struct Served<S> {
    pub grader: Grader,
    settings: RwLock<Arc<S>>,
    /// The settings before the database has added to them, and how often they have been taken up.
    /// Held while they change.
    written: Mutex<(S, u64)>,
    /// The start, if this is a practice.
    practice: Option<Timestamp>,
    /// Why the settings on the disk are not the ones in use.
    refused_edit: Mutex<Option<String>>,
}

impl<S: Settings> Served<S> {
    /// Reads no problem until it is needed, so that a broken one does not stop work on another.
    pub fn unprepared(settings: S, store: Store, judge: Judge) -> Self {
        let written = Mutex::new((settings.clone(), 0));
        let (grader, settings) = (Grader::new(store, judge), RwLock::new(Arc::new(settings)));
        Self { grader, settings, written, practice: None, refused_edit: Mutex::default() }
    }

    /// Reads every problem, so that a broken one is found now.
    pub fn open(
        settings: S,
        store: Store,
        judge: Judge,
        practice: bool,
    ) -> Result<Self, ServerError> {
        let mut served = Self::unprepared(settings.clone(), store, judge);
        if practice {
            // First, so that the time that preparing takes is not on the clock.
            served.prepare_all()?;
            served.practice = Some(Timestamp::now());
        }
        served.take_up(settings)?;
        Ok(served)
    }

    pub fn settings(&self) -> Arc<S> {
        self.settings.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Reads each problem that has not been read, or that some process has asked a rejudge of.
    pub(super) fn prepare_all(&self) -> Result<(), ServerError> {
        self.grader.prepare_all(self.settings().problems())
    }

    /// Reads the settings again. After an error the old ones hold.
    pub(super) fn reload(&self) -> Result<(), ServerError> {
        let read = self.settings().read_again().map_err(ServerError::from);
        let taken_up = read.and_then(|settings| self.take_up(settings));
        *self.refused_edit.lock().unwrap_or_else(PoisonError::into_inner) =
            taken_up.as_ref().err().map(ServerError::with_remedy);
        taken_up
    }

    pub(super) fn refused_edit(&self) -> Option<String> {
        self.refused_edit.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn take_up(&self, mut settings: S) -> Result<(), ServerError> {
        if let Some(start) = self.practice {
            settings.practise_from(start);
        }
        let (as_written, store) = (Arc::new(settings), &self.grader.store);
        as_written.check_against(store)?;
        self.grader.prepare_all(as_written.problems())?;
        store.respell(as_written.members())?;
        as_written.remember(&self.grader)?;
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        self.put_in_use(as_written.completed(store)?);
        *written = (Arc::unwrap_or_clone(as_written), written.1 + 1);
        Ok(())
    }

    /// For when what the database adds may have changed. Gives whether it has.
    pub(super) fn complete_again(&self) -> Result<bool, ServerError> {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let completed = written.0.completed(&self.grader.store)?;
        let has_changed = format!("{completed:?}") != format!("{:?}", self.settings());
        if has_changed {
            self.put_in_use(completed);
        }
        Ok(has_changed)
    }

    /// Rises with each edit that is taken up.
    pub(super) fn edits(&self) -> u64 {
        self.written.lock().unwrap_or_else(PoisonError::into_inner).1
    }

    fn put_in_use(&self, settings: S) {
        *self.settings.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(settings);
    }
}
