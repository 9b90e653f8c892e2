//! The kernel mechanisms that a sandbox is made of.

use seedjudge_core::model::{Isolation, SandboxLevel};
use serde::{Deserialize, Serialize};
use std::env;

/// The newest Landlock ABI that adds something we use. seccomp covers what later ones add.
const NEWEST_LANDLOCK: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    /// The Landlock ABI, or 0 for none.
    pub landlock: u8,
    pub namespaces: bool,
    pub seccomp: bool,
    /// Whether to try for a broker. It lets programs do more, and protects nothing.
    pub broker: bool,
    /// Whether to try to trace a job, without which it may have only one process.
    pub ptrace: bool,
}

impl Layers {
    pub const NONE: Self =
        Self { landlock: 0, namespaces: false, seccomp: false, broker: false, ptrace: false };

    /// Every layer, less those that the environment caps to simulate an older or stricter host.
    pub fn wanted() -> Self {
        let on = |name| env::var(name).map_or(true, |value| value != "off");
        let cap = env::var("SEEDJUDGE_LANDLOCK").ok().and_then(|abi| abi.parse().ok());
        let landlock = cap.unwrap_or(NEWEST_LANDLOCK).min(NEWEST_LANDLOCK);
        Self {
            landlock: if on("SEEDJUDGE_LANDLOCK") { landlock } else { 0 },
            namespaces: on("SEEDJUDGE_NAMESPACES"),
            seccomp: on("SEEDJUDGE_SECCOMP"),
            broker: on("SEEDJUDGE_BROKER"),
            ptrace: on("SEEDJUDGE_PTRACE"),
        }
    }

    /// seccomp is needed too, since neither of the others guards a file's mode or times everywhere.
    pub fn protect_files(self) -> bool {
        self.seccomp && (self.landlock > 0 || self.namespaces)
    }

    pub fn isolation(self) -> Isolation {
        let layers = [
            (self.landlock > 0).then(|| format!("landlock-{}", self.landlock)),
            self.namespaces.then(|| "namespaces".to_owned()),
            self.seccomp.then(|| "seccomp".to_owned()),
        ];
        Isolation {
            level: if self.protect_files() { SandboxLevel::Full } else { SandboxLevel::None },
            layers: layers.into_iter().flatten().collect(),
        }
    }
}
