//! The line of students who wait for a try, or whose try is running. A try is run by its request.

use super::Refusal;
use super::queue::Queue;
use axum::http::StatusCode;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A proxy is asked to wait 30 s for a reply, and the last run may take 7 s.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// Each holds one of the 512 threads that all slow requests share.
const LONGEST_LINE: usize = 200;

#[derive(Default)]
pub struct Tries {
    /// Accounts, in the order in which they came.
    line: Mutex<Vec<String>>,
    moved: Condvar,
}

/// Dropping it leaves the line.
pub struct Place<'a> {
    tries: &'a Tries,
    account: &'a str,
    until: Instant,
}

impl Tries {
    pub fn join<'a>(&'a self, account: &'a str) -> Result<Place<'a>, Refusal> {
        let mut line = self.lock();
        if line.iter().any(|it| it == account) {
            let message = "Your last try is still running. Wait for it, and then try again.";
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        if line.len() == LONGEST_LINE {
            return Err(too_busy());
        }
        line.push(account.to_owned());
        Ok(Place { tries: self, account, until: Instant::now() + LONGEST_WAIT })
    }

    /// To be called when a hand-in has been judged.
    pub fn wake(&self) {
        // With the lock, so that no try is between counting the hand-ins and waiting.
        let _line = self.lock();
        self.moved.notify_all();
    }

    pub fn wait_until_empty(&self) {
        drop(self.moved.wait_while(self.lock(), |line| !line.is_empty()));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<String>> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Place<'_> {
    /// Waits until a core is left over by the hand-ins and by the tries that came earlier.
    /// Gives false if that takes too long.
    pub fn wait_for_turn(&self, hand_ins: &Queue, cores: usize) -> bool {
        let must_wait = |line: &mut Vec<String>| {
            line.iter().take_while(|it| *it != self.account).count() + hand_ins.new_runs() >= cores
        };
        let left = self.until.saturating_duration_since(Instant::now());
        let waited = self.tries.moved.wait_timeout_while(self.tries.lock(), left, must_wait);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.tries.lock().retain(|it| it != self.account);
        self.tries.moved.notify_all();
    }
}

pub fn too_busy() -> Refusal {
    let message = "The server is too busy for a try. Try again shortly; handing in still works.";
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Ticket;

    #[test]
    fn a_try_gets_a_core_that_no_new_hand_in_and_no_earlier_try_needs() {
        let (tries, hand_ins) = (Tries::default(), Queue::default());
        let [mut first, mut second] = ["ada", "bo"].map(|id| tries.join(id).ok().unwrap());
        (first.until, second.until) = (Instant::now(), Instant::now());
        let has_turn = |place: &Place| place.wait_for_turn(&hand_ins, 2);
        let push = |run, round| {
            hand_ins.push(Ticket { run, round, account: "cy".into(), problem: "A".into() });
        };
        push(1, 2);
        assert!(has_turn(&first) && has_turn(&second), "a regrade holds up no try");
        push(2, 1);
        assert!(has_turn(&first) && !has_turn(&second));
        drop(first);
        assert!(has_turn(&second));
        push(3, 1);
        let taken = hand_ins.take();
        assert!(!has_turn(&second));
        hand_ins.finish(&taken);
        assert!(has_turn(&second));
    }

    #[test]
    fn the_line_has_an_end() {
        let (tries, ids) =
            (Tries::default(), Vec::from_iter((0..LONGEST_LINE).map(|it| it.to_string())));
        let mut places = Vec::from_iter(ids.iter().map(|id| tries.join(id).ok().unwrap()));
        assert!(tries.join("ada").is_err());
        places.pop();
        assert!(tries.join("ada").is_ok());
    }
}
