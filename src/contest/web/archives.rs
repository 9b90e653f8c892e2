//! Cases packed as a zip.

use crate::judge::ReadyCase;
use axum::body::Bytes;
use std::collections::HashMap;
use std::io::{self, Cursor, Write};
use std::sync::{Mutex, PoisonError};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Each is packed once, since the whole room asks in the same minute. The key is the names and
/// digests of its cases.
#[derive(Default)]
pub struct Archives(Mutex<HashMap<Vec<[String; 2]>, Bytes>>);

impl Archives {
    pub fn of(&self, cases: &[ReadyCase]) -> io::Result<Bytes> {
        let key =
            cases.iter().map(|it| [it.record.name.clone(), it.record.digest.clone()]).collect();
        let mut packed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(zip) = packed.get(&key) {
            return Ok(zip.clone());
        }
        Ok(packed.entry(key).or_insert(pack(cases)?).clone())
    }
}

fn pack(cases: &[ReadyCase]) -> io::Result<Bytes> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for case in cases {
        for (ending, bytes) in [("in", &*case.invocation.input), ("out", case.answer())] {
            zip.start_file(format!("{}.{ending}", case.record.name), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner().into())
}
