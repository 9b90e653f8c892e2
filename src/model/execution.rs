use super::Forbidden;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What happened when one program ran once. Facts only: the verdict is derived from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Execution {
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub stdout: Vec<u8>,
    /// Only its start is kept.
    pub stderr: Vec<u8>,
    /// Of the files that it left, those that are judged, in order of their paths.
    pub written: Vec<WrittenFile>,
    /// What the sandbox last refused it. It may have carried on regardless.
    pub forbidden: Option<Forbidden>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenFile {
    pub path: String,
    /// Absent for a link, a folder or anything else that is not a plain file.
    pub bytes: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// It went past a limit, whether or not the sandbox had to stop it.
    Exceeded(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Stdout,
    Stderr,
    Disk,
    Threads,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }
}
