//! What a launcher records about the conditions that a job ran under.

use super::{Job, Processes, host};
use serde::{Deserialize, Serialize};
use std::io::{ErrorKind, Write};

/// Which of its jobs' system calls a launcher looks at. Each look pauses the job for a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watch {
    pub signals: bool,
    /// A compiler's processes as they start and exit, and its files before it deletes them.
    pub helpers: bool,
    pub allocations: bool,
    /// The calls that may wait for input.
    pub input: bool,
}

impl Watch {
    pub fn of(job: &Job) -> Self {
        Self {
            // A call that the broker lets proceed would pass the tracer, which notes them itself.
            signals: job.is_second_try && !job.policy.has_family(),
            helpers: job.policy.processes == Processes::Helpers,
            allocations: host::limits_addresses(&job.budget),
            input: job.is_typed,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Conditions {
    /// It was stopped for having waited too long for a core.
    pub starved: bool,
    pub disk: DiskUse,
    /// Absent on a host that cannot pause a system call.
    pub calls: Option<WatchedCalls>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct WatchedCalls {
    /// Bit N is set if it sent signal N + 1 to a process of its own.
    signals_sent: u64,
    pub forks: u64,
    pub exits: u64,
    /// It asked for memory past the host's limit on addresses or on data.
    pub was_refused_memory: bool,
    pub disk: DiskUse,
}

impl WatchedCalls {
    pub fn note_signal(&mut self, signal: i32) {
        self.signals_sent |= bit_of(signal);
    }

    pub fn sent(&self, signal: i32) -> bool {
        self.signals_sent & bit_of(signal) != 0
    }

    /// Of a job that exited: one of its processes never started, or was killed.
    pub fn lost_a_process(&self) -> bool {
        self.exits < self.forks + 1
    }
}

fn bit_of(signal: i32) -> u64 {
    if (1..=64).contains(&signal) { 1 << (signal - 1) } else { 0 }
}

/// The worst that was seen of the working folder, which is the launcher's current folder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DiskUse {
    pub most_bytes: u64,
    pub least_room: u64,
}

impl Default for DiskUse {
    fn default() -> Self {
        Self { most_bytes: 0, least_room: u64::MAX }
    }
}

impl DiskUse {
    pub fn look(&mut self, bytes: u64) {
        // A file system without a size reports no blocks, and one without inodes no files.
        let least_room = match rustix::fs::statvfs(".") {
            Ok(disk) if disk.f_files > 0 && disk.f_favail == 0 => 0,
            Ok(disk) if disk.f_blocks > 0 => disk.f_bavail.saturating_mul(disk.f_frsize),
            _ => u64::MAX,
        };
        self.include(Self { most_bytes: bytes, least_room });
    }

    /// A used-up quota shows only in a write that fails.
    pub fn try_writing(&mut self) {
        let written = tempfile::tempfile_in(".").and_then(|mut file| file.write_all(&[0; 4096]));
        if written.is_err_and(|error| error.kind() == ErrorKind::QuotaExceeded) {
            self.least_room = 0;
        }
    }

    pub fn include(&mut self, other: Self) {
        self.most_bytes = self.most_bytes.max(other.most_bytes);
        self.least_room = self.least_room.min(other.least_room);
    }
}
