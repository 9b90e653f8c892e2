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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// Every file and folder that may be read, besides the working folder.
    pub readable: Vec<PathBuf>,
    pub processes: Processes,
    pub address_space: AddressSpace,
    /// Under root, stays uid 0 without capabilities, and does not become `nobody`.
    pub keeps_user: bool,
    pub reads_endless_devices: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processes {
    /// With threads.
    One,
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
        let mut readable: Vec<_> = system.chain(more).collect();
        readable.retain(|path| path.exists());
        let resolved: Vec<_> =
            readable.iter().filter_map(|path| path.canonicalize().ok()).collect();
        readable.extend(resolved);
        readable.sort();
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        Self {
            readable,
            processes: Processes::One,
            address_space: AddressSpace::Budgeted,
            keeps_user: false,
            reads_endless_devices: true,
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

    pub(super) fn is_sanitized(&self) -> bool {
        self.address_space == AddressSpace::Sanitized
    }
}
