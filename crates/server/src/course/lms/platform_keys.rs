//! The LMS's public keys, which it replaces from time to time.

use super::Connection;
use super::client::{Call, Trouble};
use jsonwebtoken::DecodingKey;
use jsonwebtoken::jwk::Jwk;
use serde::Deserialize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Anyone can send a token with an unknown key, and must not be able to make us flood the LMS.
const BETWEEN_FETCHES: Duration = Duration::from_secs(1);
/// Each holds one of the threads that all slow requests share.
const MOST_WAITING: usize = 64;

#[derive(Default)]
pub struct PlatformKeys {
    /// With the address that they are from.
    known: Mutex<(String, Vec<Jwk>)>,
    /// Held during a fetch: when the last one ended, and why it failed.
    fetching: Mutex<Option<(Instant, Option<String>)>>,
    waiting: AtomicUsize,
}

impl PlatformKeys {
    /// Those that may have signed a token which names the key `id`.
    pub fn known(&self, connection: &Connection, id: Option<&str>) -> Vec<DecodingKey> {
        let known = lock(&self.known);
        let keys = if known.0 == connection.platform.keys_url { &known.1[..] } else { &[] };
        let named = keys.iter().filter(|key| id.is_none() || key.common.key_id.as_deref() == id);
        named.filter_map(|key| DecodingKey::from_jwk(key).ok()).collect()
    }

    /// Many who ask at once share one call. After an error the old keys hold.
    pub fn fetch(&self, connection: &Connection) -> Result<(), String> {
        let (asked, is_crowded) =
            (Instant::now(), self.waiting.fetch_add(1, Ordering::Relaxed) >= MOST_WAITING);
        let last = (!is_crowded).then(|| lock(&self.fetching));
        self.waiting.fetch_sub(1, Ordering::Relaxed);
        let mut last = last.ok_or("too many are waiting for the LMS")?;
        if let Some((ended, failure)) = &*last {
            if *ended >= asked {
                return failure.clone().map_or(Ok(()), Err);
            }
            std::thread::sleep(BETWEEN_FETCHES.saturating_sub(ended.elapsed()));
        }
        let fetched = download(connection).map_err(|trouble| trouble.to_string());
        *last = Some((Instant::now(), fetched.as_ref().err().cloned()));
        let keys = fetched?;
        *lock(&self.known) = (connection.platform.keys_url.clone(), keys);
        Ok(())
    }
}

fn download(connection: &Connection) -> Result<Vec<Jwk>, Trouble> {
    #[derive(Deserialize)]
    struct Set {
        keys: Vec<serde_json::Value>,
    }
    let call = Call::get(&connection.platform.keys_url, "application/json");
    let set: Set = call.make(&connection.origins, None)?.json()?;
    // A key of a kind that we do not know must not cost us the others.
    Ok(set.keys.into_iter().filter_map(|key| serde_json::from_value(key).ok()).collect())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
