//! Ways in which the machine, not the program, can make a job fail.

use super::Budget;
use rustix::process::{Resource, geteuid, getrlimit};
use std::path::PathBuf;
use std::{env, fmt, io};

/// Enough for each worker's threads beside whatever else the user runs.
const ENOUGH_PROCESSES: u64 = 1024;

/// A hard limit that the host puts on us, and so on every job. It is shown as `ulimit`'s option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ulimit {
    Addresses,
    Cpu,
    Data,
    FileSize,
    Processes,
    Stack,
}

impl Ulimit {
    pub(super) fn is_below(self, need: u64) -> bool {
        self.value() < need
    }

    fn value(self) -> u64 {
        // Elsewhere the stack's limit is always low, and nobody can raise it.
        let limit = getrlimit(self.names().0).maximum.filter(|_| cfg!(target_os = "linux"));
        limit.unwrap_or(u64::MAX)
    }

    fn names(self) -> (Resource, &'static str) {
        match self {
            Self::Addresses => (Resource::As, "-v"),
            Self::Cpu => (Resource::Cpu, "-t"),
            Self::Data => (Resource::Data, "-d"),
            Self::FileSize => (Resource::Fsize, "-f"),
            Self::Processes => (Resource::Nproc, "-u"),
            Self::Stack => (Resource::Stack, "-s"),
        }
    }
}

impl fmt::Display for Ulimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().1)
    }
}

/// A limit that is below what a job may need, if there is one.
pub fn cramping_ulimit(budget: &Budget) -> Option<Ulimit> {
    let needs = [
        (Ulimit::Stack, budget.memory),
        (Ulimit::Addresses, budget.addresses()),
        (Ulimit::Data, budget.addresses()),
        (Ulimit::FileSize, budget.disk),
        (Ulimit::Cpu, budget.cpu.as_secs() + 1),
        (Ulimit::Processes, if geteuid().is_root() { 0 } else { ENOUGH_PROCESSES }),
    ];
    needs.into_iter().find(|&(ulimit, need)| ulimit.is_below(need)).map(|(ulimit, _)| ulimit)
}

pub fn tighter_memory_ulimit() -> Ulimit {
    if Ulimit::Data.is_below(Ulimit::Addresses.value()) { Ulimit::Data } else { Ulimit::Addresses }
}

pub fn limits_addresses(budget: &Budget) -> bool {
    tighter_memory_ulimit().is_below(budget.addresses())
}

pub fn temporary_folder() -> io::Result<PathBuf> {
    let chosen = Some(env::temp_dir()).filter(|folder| !folder.as_os_str().is_empty());
    let chosen = chosen.unwrap_or_else(|| "/tmp".into());
    let usable = chosen.canonicalize().ok().filter(|folder| folder.to_str().is_some());
    usable.ok_or_else(|| {
        io::Error::other(format!("TMPDIR is {}, which is missing or not UTF-8", chosen.display()))
    })
}

/// A parent that ignores `SIGCHLD` hands that down, and then no child can be waited for.
pub fn allow_waiting_for_children() {
    // SAFETY: the first call only reads into a zeroed struct, and the default runs no code of ours.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGCHLD, std::ptr::null(), &mut current);
        if current.sa_sigaction == libc::SIG_IGN {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        }
    }
}

/// Under `ulimit -f`, writing a large executable or output would otherwise end the grader.
pub fn survive_large_files() {
    if getrlimit(Resource::Fsize).current.is_some() {
        // SAFETY: an ignored signal runs no code of ours.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    }
}
