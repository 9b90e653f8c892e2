//! A limit on how often something may be done in a minute.

use super::Refusal;
use axum::http::StatusCode;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(60);

pub struct Throttle {
    limit: u32,
    /// Only a hash of each key is kept, so that long keys cost no memory.
    hasher: RandomState,
    /// When each key's minute began, and its count since.
    windows: Mutex<HashMap<u64, (Instant, u32)>>,
}

impl Throttle {
    pub fn per_minute(limit: u32) -> Self {
        Self { limit, hasher: RandomState::new(), windows: Mutex::default() }
    }

    /// Refuses one too many. `things` are what is counted.
    pub fn count(&self, key: impl Hash, things: &str) -> Result<(), Refusal> {
        self.take(key, Instant::now()).map_err(|wait| {
            let (limit, seconds) = (self.limit, wait.as_secs() + 1);
            let message =
                format!("The limit is {limit} {things} a minute. Try again in {seconds} s.");
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
        })
    }

    /// Counts one more, or says how long there is to wait.
    fn take(&self, key: impl Hash, now: Instant) -> Result<(), Duration> {
        let mut windows = self.windows.lock().unwrap_or_else(PoisonError::into_inner);
        if windows.len() == windows.capacity() {
            windows.retain(|_, (began, _)| now < *began + WINDOW);
        }
        let (began, count) = windows.entry(self.hasher.hash_one(key)).or_insert((now, 0));
        if now >= *began + WINDOW {
            (*began, *count) = (now, 0);
        }
        if *count == self.limit {
            return Err(*began + WINDOW - now);
        }
        *count += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_past_its_limit_waits_out_its_minute_and_holds_up_no_other() {
        let (throttle, start) = (Throttle::per_minute(2), Instant::now());
        let take = |key, second| throttle.take(key, start + Duration::from_secs(second));
        assert_eq!([take("a", 0), take("a", 10), take("b", 20)], [Ok(()); 3]);
        assert_eq!(take("a", 45), Err(Duration::from_secs(15)));
        assert_eq!(take("a", 60), Ok(()));
    }

    #[test]
    fn old_keys_are_forgotten() {
        let (throttle, start) = (Throttle::per_minute(1), Instant::now());
        for key in 0..1000 {
            throttle.take(key, start + WINDOW * key).unwrap();
        }
        assert!(throttle.windows.lock().unwrap().len() < 10);
    }
}
