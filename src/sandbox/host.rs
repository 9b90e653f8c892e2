//! Ways in which the machine, not the program, can make a job fail.

use super::Budget;
use crate::model::Size;
use rustix::process::{Resource, geteuid, getrlimit};
use std::path::{Path, PathBuf};
use std::{env, io};

/// Enough for each worker's threads beside whatever else the user runs.
const ENOUGH_PROCESSES: u64 = 1024;

/// The option of `ulimit` whose hard limit is below what a job may need, if there is one.
pub fn cramping_ulimit(budget: &Budget) -> Option<&'static str> {
    let needs = [
        (Resource::Stack, budget.memory, "-s"),
        (Resource::As, budget.addresses(), "-v"),
        (Resource::Data, budget.addresses(), "-d"),
        (Resource::Fsize, budget.disk, "-f"),
        (Resource::Cpu, budget.cpu.as_secs() + 1, "-t"),
        (Resource::Nproc, if geteuid().is_root() { 0 } else { ENOUGH_PROCESSES }, "-u"),
    ];
    // Elsewhere the stack's limit is always low, and nobody can raise it.
    let mut needs = needs.into_iter().filter(|_| cfg!(target_os = "linux"));
    needs.find_map(|(resource, need, option)| {
        (getrlimit(resource).maximum? < need).then_some(option)
    })
}

/// A write that failed for want of space would read as the program's own mistake.
pub fn check_free_space(folder: &Path) -> io::Result<()> {
    let disk = rustix::fs::statvfs(folder)?;
    // A file system without a size reports no blocks at all.
    if disk.f_blocks == 0 || disk.f_bavail.saturating_mul(disk.f_frsize) >= Budget::PROGRAM_DISK {
        return Ok(());
    }
    let (place, needed) = (folder.parent().unwrap_or(folder).display(), Size(Budget::PROGRAM_DISK));
    Err(io::Error::other(format!("{place} has less than {needed} free: make room, or set TMPDIR")))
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
