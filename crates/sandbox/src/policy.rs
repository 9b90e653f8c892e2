//! What a job may do. It is costly to set up, so a launcher keeps one for all its jobs.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What every dynamically linked program reads. Never all of `/usr`: courses live in `/usr/src`.
const LIBRARIES: [&str; 9] = [
    "/etc/ld.so.cache",
    "/gnu/store",
    "/lib",
    "/lib64",
    "/nix/store",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/local/lib64",
];

/// Tables that standard libraries consult. They say nothing about this machine or its users.
const TABLES: [&str; 2] = ["/etc/mime.types", "/usr/share/zoneinfo"];

/// Enough for `make -j` to compile twenty files at once, each with a driver and a compiler.
const COMMAND_PROCESSES: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// Every file and folder that may be read, besides the working folder.
    pub readable: Vec<PathBuf>,
    pub processes: Processes,
    /// What it finds on `PATH`. They are readable too.
    pub programs: Vec<PathBuf>,
    pub address_space: AddressSpace,
    /// Under root, stays uid 0 without capabilities, and does not become `nobody`.
    pub keeps_user: bool,
    pub reads_endless_devices: bool,
    /// It is a teacher's command, which runs compilers and a shell's tools.
    pub is_command: bool,
    /// Its working folder holds `.autograder`, which in a private root is `/autograder` too.
    pub has_autograder: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processes {
    /// With threads.
    One,
    /// This many at once, in any groups. The launcher traces them.
    UpTo(u32),
    /// As many as a compiler starts. They all stay in its process group.
    Helpers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AddressSpace {
    /// The stack may take all of the memory limit, and one huge allocation counts as passing it.
    Budgeted,
    Ordinary,
    /// A sanitizer reserves terabytes at fixed places, and reads its own map and executable.
    Sanitized,
}

impl Policy {
    /// One process, which reads the system's libraries and whichever of `more` exist.
    pub fn program(more: impl IntoIterator<Item = PathBuf>) -> Self {
        let system = LIBRARIES.into_iter().chain(TABLES).map(PathBuf::from);
        Self {
            readable: outermost(system.chain(more)),
            programs: Vec::new(),
            processes: Processes::One,
            address_space: AddressSpace::Budgeted,
            keeps_user: false,
            reads_endless_devices: true,
            is_command: false,
            has_autograder: false,
        }
    }

    pub fn compiler(more: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            processes: Processes::Helpers,
            address_space: AddressSpace::Ordinary,
            // A toolchain may sit in a home folder that only root can enter.
            keeps_user: true,
            // They are of no use to a compiler, except to `#include` one.
            reads_endless_devices: false,
            ..Self::program(more)
        }
    }

    /// It gets more processes than usual if the problem allows them.
    pub fn command(more: impl IntoIterator<Item = PathBuf>, processes: u32) -> Self {
        Self {
            processes: Processes::UpTo(processes.max(COMMAND_PROCESSES)),
            // It may build with a sanitizer, or start a JVM that reserves by the machine's size.
            address_space: AddressSpace::Sanitized,
            is_command: true,
            has_autograder: true,
            ..Self::program(more)
        }
    }

    /// With what a problem adds for its submissions.
    pub fn allowing(&self, processes: u32, programs: Vec<PathBuf>) -> Self {
        if processes == 1 && programs.is_empty() {
            return self.clone();
        }
        Self {
            readable: outermost(self.readable.iter().chain(&programs).cloned()),
            processes: if processes > 1 { Processes::UpTo(processes) } else { self.processes },
            programs,
            ..self.clone()
        }
    }

    /// The variables that lead to its programs.
    pub(super) fn variables(&self) -> Vec<String> {
        let mut folders = Vec::new();
        for folder in self.programs.iter().filter_map(|program| program.parent()?.to_str()) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        if folders.is_empty() {
            return Vec::new();
        }
        // Without `SHELL`, bash asks for the list of users.
        vec![format!("PATH={}", folders.join(":")), "SHELL=/bin/sh".to_owned()]
    }

    pub(super) fn has_family(&self) -> bool {
        matches!(self.processes, Processes::UpTo(_))
    }

    pub(super) fn is_sanitized(&self) -> bool {
        self.address_space == AddressSpace::Sanitized
    }
}

/// Those of `paths` that exist, and where they lead, less any that is inside another.
fn outermost(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths.filter(|path| path.exists()).collect();
    let resolved: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    paths.extend(resolved);
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
