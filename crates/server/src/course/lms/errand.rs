//! Something that is fetched from the LMS or sent to it again and again: when it is next due, and
//! how it last went.

use jiff::Timestamp;
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// After a failure. It doubles with each further one.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Errand(Mutex<State>);

#[derive(Clone, Default)]
pub struct State {
    /// Absent when it is due at once.
    due: Option<Instant>,
    failures: u32,
    /// Until then it is done at the shorter interval.
    expected_until: Option<Instant>,
    pub succeeded: Option<Timestamp>,
    /// Why the last try failed.
    pub trouble: Option<String>,
}

impl Errand {
    pub fn state(&self) -> State {
        self.lock().clone()
    }

    pub fn hurry(&self) {
        self.lock().due = None;
    }

    /// It is due at once, as if it had never been done.
    pub fn start_over(&self) {
        *self.lock() = State::default();
    }

    /// A change is likely within this time.
    pub fn expect_change(&self, within: Duration) {
        let mut state = self.lock();
        (state.due, state.expected_until) = (None, Some(Instant::now() + within));
    }

    pub fn is_change_expected(&self) -> bool {
        self.lock().expected_until.is_some_and(|until| Instant::now() < until)
    }

    pub fn is_due(&self) -> bool {
        self.lock().due.is_none_or(|due| due <= Instant::now())
    }

    /// It is next due after `interval`, or later if it fails.
    pub fn run<E: Display>(&self, interval: Duration, work: impl FnOnce() -> Result<(), E>) {
        // Before the work, so that a `hurry` meanwhile is not lost.
        self.lock().due = Some(Instant::now() + interval);
        let (trouble, mut state) = (work().err().map(|it| it.to_string()), self.lock());
        if trouble.is_some() {
            let wait = (FIRST_WAIT * (1 << state.failures.min(16))).min(LONGEST_WAIT);
            state.due = state.due.map(|_| Instant::now() + wait);
            state.failures += 1;
        } else {
            (state.failures, state.succeeded) = (0, Some(Timestamp::now()));
        }
        state.trouble = trouble;
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
