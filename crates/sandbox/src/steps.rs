//! The grader's end of a job that runs in steps, each with the whole time limit.
//!
//! The job's standard input is a socket, which no printing and no file can reach. Its first line
//! is a token. At the end of a step the job writes that token and a report as one line, and then
//! waits for one byte, which its launcher sends once it has restarted the clocks.

use seedjudge_core::model::Step;
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

/// Far more than the reports of any suite of tests.
const MOST_BYTES: u64 = 16 << 20;
const MOST_REPORTS: usize = 100_000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Steps {
    /// The clocks restart this often at most.
    pub most: u32,
    /// More time for the first step, in which the job starts.
    pub to_start: Duration,
}

pub struct Reports {
    own_end: UnixStream,
    jobs_end: UnixStream,
    token: String,
    unfinished: Vec<u8>,
    taken: u64,
    steps: Vec<Step>,
}

impl Reports {
    pub fn new() -> io::Result<Self> {
        let (mut own_end, jobs_end) = UnixStream::pair()?;
        // The standard library seeds this from the system's random numbers.
        let token = format!("{:016x}", RandomState::new().hash_one(()));
        writeln!(own_end, "{token}")?;
        own_end.set_nonblocking(true)?;
        Ok(Self { own_end, jobs_end, token, unfinished: Vec::new(), taken: 0, steps: Vec::new() })
    }

    pub fn own_end(&self) -> BorrowedFd<'_> {
        self.own_end.as_fd()
    }

    pub fn jobs_end(&self) -> BorrowedFd<'_> {
        self.jobs_end.as_fd()
    }

    /// Reads what is there now, and returns how many steps that ends.
    pub fn drain(&mut self, printed: [usize; 2]) -> io::Result<usize> {
        let (known, steps_before) = (self.unfinished.len(), self.steps.len());
        let room = MOST_BYTES.saturating_sub(self.taken) + 1;
        match (&self.own_end).take(room).read_to_end(&mut self.unfinished) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            _ => self.taken += (self.unfinished.len() - known) as u64,
        }
        let Some(last) = memchr::memrchr(b'\n', &self.unfinished[known..]) else { return Ok(0) };
        let finished: Vec<_> = self.unfinished.drain(..=known + last).collect();
        for line in String::from_utf8_lossy(&finished).lines().take(MOST_REPORTS + 1) {
            let report = line.strip_prefix(&self.token).map(str::to_owned);
            self.steps.push(Step { report, printed, ..Step::default() });
        }
        Ok(self.steps.len() - steps_before)
    }

    pub fn is_flooded(&self) -> bool {
        self.taken > MOST_BYTES || self.steps.len() > MOST_REPORTS
    }

    /// Only those that the launcher timed, since it times none that passed a limit.
    pub fn into_steps(self, times: &[(Duration, Duration)]) -> Vec<Step> {
        let timed = |(step, &(cpu, wall))| Step { cpu, wall, ..step };
        self.steps.into_iter().zip(times).map(timed).collect()
    }
}
