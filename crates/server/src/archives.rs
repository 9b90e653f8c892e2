//! Files packed as a zip.

use axum::body::Bytes;
use seedjudge_core::container::zipped;
use seedjudge_core::model::Content;
use std::collections::HashMap;
use std::io;
use std::sync::{Mutex, PoisonError};

/// Each is packed once, since the whole room asks in the same minute. The key is the names and
/// hashes of its files.
#[derive(Default)]
pub struct Archives(Mutex<HashMap<Vec<(String, blake3::Hash)>, Bytes>>);

impl Archives {
    pub fn of(&self, files: &[(String, Content)]) -> io::Result<Bytes> {
        let key = files.iter().map(|(name, bytes)| (name.clone(), bytes.hash())).collect();
        let mut packed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(zip) = packed.get(&key) {
            return Ok(zip.clone());
        }
        let zip = zipped(files.iter().map(|(name, bytes)| (name.clone(), &**bytes)))?;
        Ok(packed.entry(key).or_insert(zip.into()).clone())
    }
}
