//! An execution in the form that the cache keeps.

use super::{Cache, Key};
use crate::model::{Dialogue, End, Execution, Forbidden, Step, Wait, WrittenFile};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Longer output gets an entry of its own, which everyone who printed the same shares.
const INLINE_BYTES: usize = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CachedExecution {
    end: End,
    cpu: Duration,
    wall: Duration,
    memory_kib: u64,
    stdout: Stream,
    stderr: Stream,
    written: Vec<(String, Option<Stream>)>,
    forbidden: Option<Forbidden>,
    /// Where its input was typed. `stdout` has the prompts too.
    waits: Option<Vec<Wait>>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Stream {
    Inline(Vec<u8>),
    Blob(Key),
}

impl Cache {
    pub fn store_execution(&self, execution: &Execution) -> CachedExecution {
        let stream = |bytes: &[u8]| match bytes.len() {
            0..=INLINE_BYTES => Stream::Inline(bytes.to_vec()),
            _ => Stream::Blob(self.put_blob(bytes)),
        };
        let file = |it: &WrittenFile| (it.path.clone(), it.bytes.as_deref().map(stream));
        CachedExecution {
            end: execution.end,
            cpu: execution.cpu,
            wall: execution.wall,
            memory_kib: execution.memory_kib,
            stdout: stream(execution.printed()),
            stderr: stream(&execution.stderr),
            written: execution.written.iter().map(file).collect(),
            forbidden: execution.forbidden,
            waits: execution.dialogue.as_ref().map(|it| it.waits.clone()),
            steps: execution.steps.clone(),
        }
    }

    /// Absent if some of its output has left the cache since.
    pub fn load_execution(&self, cached: CachedExecution) -> Option<Execution> {
        let bytes = |stream| match stream {
            Stream::Inline(bytes) => Some(bytes),
            Stream::Blob(key) => self.get_blob(key),
        };
        let file = |(path, stream)| match stream {
            Some(stream) => Some(WrittenFile { path, bytes: Some(bytes(stream)?) }),
            None => Some(WrittenFile { path, bytes: None }),
        };
        let stdout = bytes(cached.stdout)?;
        Some(Execution {
            end: cached.end,
            cpu: cached.cpu,
            wall: cached.wall,
            memory_kib: cached.memory_kib,
            dialogue: cached.waits.map(|waits| Dialogue::new(stdout.clone(), waits)),
            stdout,
            stderr: bytes(cached.stderr)?,
            written: cached.written.into_iter().map(file).collect::<Option<_>>()?,
            forbidden: cached.forbidden,
            steps: cached.steps,
        })
    }
}
