//! Whether the machine had a hand in how a job ended.
//!
//! Such a job is tried once more, and is then an error. So no caller can take it for a verdict, or
//! keep it in the cache.

use super::conditions::Conditions;
use super::host::{self, Ulimit};
use super::{Budget, Job, Processes, SandboxError};
use libc::*;
use seedjudge_core::model::{End, Limit, Size};
use std::path::{Path, PathBuf};

/// What a program brings on itself without sending it: faults, aborts, timers and pipes.
const OWN_SIGNALS: [c_int; 11] = [
    SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGPROF, SIGSEGV, SIGTRAP, SIGVTALRM,
    SIGXFSZ,
];

/// A runtime such as Java's catches these, and exits with 128 plus their number.
const CAUGHT_SIGNALS: [c_int; 3] = [SIGHUP, SIGINT, SIGTERM];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interference {
    #[error(
        "something else on this machine ended it with signal {0}, and on a second try too: grade again"
    )]
    Signal(i32),
    #[error(
        "one of the compiler's processes was killed or could not start, and on a second try too: grade again"
    )]
    LostProcess,
    #[error("{} ran short of room, with less than {} free: make room, or set TMPDIR", .0.display(), Size(*.1))]
    FullDisk(PathBuf, u64),
    #[error("it failed, perhaps only because `ulimit -H {0}` is too low here: raise that")]
    Ulimit(Ulimit),
    #[error(
        "this machine's load left it almost no time on a core: grade again when it is less busy"
    )]
    Load,
}

/// The second try runs alone, since our other jobs may have used up the disk or the memory.
pub fn try_twice<T>(
    job: &Job,
    attempt: impl Fn(&Job) -> Result<T, SandboxError>,
) -> Result<T, SandboxError> {
    match attempt(job) {
        Err(SandboxError::Machine(cause)) if cause != Interference::Load => {
            attempt(&Job { is_second_try: true, alone: true, ..job.clone() })
        }
        outcome => outcome,
    }
}

pub fn find(
    job: &Job,
    end: End,
    conditions: &Conditions,
    temporary: &Path,
) -> Option<Interference> {
    let Conditions { starved, disk, calls } = *conditions;
    let is_build = job.policy.processes == Processes::Helpers;
    if starved {
        return Some(Interference::Load);
    }
    if matches!(end, End::Exceeded(Limit::Disk | Limit::Memory))
        || is_build && end == End::Exited(0)
    {
        return None;
    }
    // Unwatched, a compiler can fill the disk and delete what it wrote between two looks.
    let needed = if is_build && calls.is_none() { job.budget.disk } else { Budget::PROGRAM_DISK };
    if disk.least_room < needed {
        return Some(Interference::FullDisk(temporary.to_owned(), needed));
    }
    if Ulimit::FileSize.is_below(disk.most_bytes + 1) {
        return Some(Interference::Ulimit(Ulimit::FileSize));
    }
    if calls.is_some_and(|calls| calls.was_refused_memory) {
        return Some(Interference::Ulimit(host::tighter_memory_ulimit()));
    }
    let low_ulimit = || host::cramping_ulimit(&job.budget).map(Interference::Ulimit);
    match (end, calls) {
        (End::Signalled(signal), _) => low_ulimit().or_else(|| {
            // Unwatched, a signal that comes on both tries is taken for its own.
            let sent_it = job.is_second_try && calls.is_none_or(|calls| calls.sent(signal));
            (!sent_it && !OWN_SIGNALS.contains(&signal)).then_some(Interference::Signal(signal))
        }),
        (End::Exited(_), Some(calls)) if is_build && calls.lost_a_process() => {
            low_ulimit().or(Some(Interference::LostProcess))
        }
        // Unwatched, a rejection counts only if it repeats.
        (End::Exited(_), None) if is_build => {
            low_ulimit().or((!job.is_second_try).then_some(Interference::LostProcess))
        }
        (End::Exited(status), _) if !job.is_second_try => CAUGHT_SIGNALS
            .into_iter()
            .find(|signal| status == 128 + signal)
            .map(Interference::Signal),
        _ => None,
    }
}
