//! An execution in the form that the cache keeps.

use super::{Cache, Key};
use crate::model::{End, Execution, Forbidden};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Longer output gets an entry of its own, which everyone who printed the same shares.
const INLINE_BYTES: usize = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stowed {
    end: End,
    cpu: Duration,
    wall: Duration,
    memory_kib: u64,
    stdout: Stream,
    stderr: Stream,
    forbidden: Option<Forbidden>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Stream {
    Inline(Vec<u8>),
    Blob(Key),
}

impl Cache {
    pub fn stow(&self, execution: &Execution) -> Stowed {
        let stream = |bytes: &[u8]| match bytes.len() {
            0..=INLINE_BYTES => Stream::Inline(bytes.to_vec()),
            _ => Stream::Blob(self.put_blob(bytes)),
        };
        let &Execution { end, cpu, wall, memory_kib, ref stdout, ref stderr, forbidden } =
            execution;
        Stowed {
            end,
            cpu,
            wall,
            memory_kib,
            stdout: stream(stdout),
            stderr: stream(stderr),
            forbidden,
        }
    }

    /// Absent if some of its output has left the cache since.
    pub fn restore(&self, stowed: Stowed) -> Option<Execution> {
        let bytes = |stream| match stream {
            Stream::Inline(bytes) => Some(bytes),
            Stream::Blob(key) => self.get_blob(key),
        };
        let Stowed { end, cpu, wall, memory_kib, stdout, stderr, forbidden } = stowed;
        Some(Execution {
            end,
            cpu,
            wall,
            memory_kib,
            stdout: bytes(stdout)?,
            stderr: bytes(stderr)?,
            forbidden,
        })
    }
}
