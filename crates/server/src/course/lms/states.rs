//! What ties a launch to the sign-in that began it, to one browser, and to one use.
//!
//! Anyone can begin a sign-in, so that stores nothing: its state carries its own proof. The key
//! lasts as long as the process, and so no launch from before a restart can be replayed.

use super::launch::Launch;
use crate::Refusal;
use crate::secrets::{SessionToken, same};
use jiff::{SignedDuration, Timestamp};
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// For the way to the LMS and back, on which one may have to type a password.
pub const STATE_LIFE: SignedDuration = SignedDuration::from_mins(10);

pub struct States {
    key: blake3::Hash,
    /// The states that a launch has used, each with its end.
    spent: Mutex<HashMap<String, Timestamp>>,
    /// Launches that were checked and wait for their next step, by their tickets.
    waiting: Mutex<HashMap<String, (Timestamp, Launch)>>,
}

impl Default for States {
    fn default() -> Self {
        let key = blake3::hash(SessionToken::random().0.as_bytes());
        Self { key, spent: Mutex::default(), waiting: Mutex::default() }
    }
}

impl States {
    /// `browser` is the secret in its cookie.
    pub fn issue(&self, browser: &str, now: Timestamp) -> String {
        let (end, own) = ((now + STATE_LIFE).as_second(), SessionToken::random().0);
        let claims = format!("{end}.{own}.{}", self.proof(&["browser", &own, browser]));
        format!("{claims}.{}", self.proof(&["state", &claims]))
    }

    pub fn nonce(&self, state: &str) -> String {
        self.proof(&["nonce", state])
    }

    pub fn check(&self, state: &str, now: Timestamp) -> Result<(), Refusal> {
        let (claims, proof) = state.rsplit_once('.').unwrap_or_default();
        if !same(proof, &self.proof(&["state", claims])) {
            return Err(again("This sign-in did not begin here, or began before a restart."));
        }
        let end = claims.split('.').next().and_then(|end| end.parse().ok());
        if end.is_none_or(|end: i64| end <= now.as_second()) {
            return Err(again("This sign-in has expired."));
        }
        Ok(())
    }

    pub fn spend(&self, state: &str, now: Timestamp) -> Result<(), Refusal> {
        let mut spent = lock(&self.spent);
        // Twice as long, since a launch may wait for the LMS's keys between `check` and this.
        spent.retain(|_, end| now < *end);
        match spent.insert(state.to_owned(), now + 2 * STATE_LIFE) {
            Some(_) => Err(again("This sign-in has been used already.")),
            None => Ok(()),
        }
    }

    pub fn began_in(&self, state: &str, browser: &str) -> bool {
        let parts = Vec::from_iter(state.split('.'));
        matches!(parts[..], [_, own, proof, _] if same(proof, &self.proof(&["browser", own, browser])))
    }

    /// Gives the ticket with which the launch can be had once.
    pub fn set_aside(&self, launch: Launch, now: Timestamp) -> String {
        let (mut waiting, ticket) = (lock(&self.waiting), SessionToken::random().0);
        waiting.retain(|_, (end, _)| now < *end);
        waiting.insert(ticket.clone(), (now + STATE_LIFE, launch));
        ticket
    }

    pub fn take(&self, ticket: &str, now: Timestamp) -> Result<Launch, Refusal> {
        let found = lock(&self.waiting).remove(ticket).filter(|(end, _)| now < *end);
        found
            .map(|it| it.1)
            .ok_or_else(|| again("This sign-in has expired, or has been used already."))
    }

    fn proof(&self, parts: &[&str]) -> String {
        let hash = blake3::keyed_hash(self.key.as_bytes(), format!("{parts:?}").as_bytes());
        hash.to_hex()[..32].to_owned()
    }
}

pub fn again(why: &str) -> Refusal {
    Refusal::forbidden(format!("{why} Open the link in your LMS again."))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_is_good_for_one_server_one_browser_one_use_and_ten_minutes() {
        let (states, now) = (States::default(), Timestamp::now());
        let state = states.issue("ada's", now);
        assert!(
            states.check(&state, now).is_ok() && states.check(&state, now + STATE_LIFE).is_err()
        );
        assert!(States::default().check(&state, now).is_err());
        assert!(states.check(&format!("9{state}"), now).is_err());
        assert!(states.began_in(&state, "ada's") && !states.began_in(&state, "bo's"));
        assert!(
            states.spend(&state, now).is_ok() && states.spend(&state, now + STATE_LIFE).is_err()
        );
    }
}
