//! The folders that are a job's own, by the names that it knows them by.

use super::{Policy, Processes};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub const TMP: &str = "/tmp";
pub const AUTOGRADER: &str = "/autograder";
/// The folder of the working folder that [`AUTOGRADER`] leads to.
pub const AUTOGRADER_FOLDER: &str = ".autograder";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Places {
    pub working_folder: PathBuf,
    pub temporary: Option<Temporary>,
}

/// A second folder, which is counted and emptied with the working folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Temporary {
    /// Where the grader finds it.
    pub real: PathBuf,
    /// Where the job does. In a private root, that is `/tmp`.
    pub seen: PathBuf,
    /// Names in it that are not the job's. They lead on to the working folder or to a toolchain,
    /// where the machine keeps those in its own `/tmp`.
    pub mounts: Vec<OsString>,
}

impl Temporary {
    /// A command's tools need one on every host, and a compiler is content with its working folder.
    pub fn is_given(policy: &Policy, has_private_root: bool) -> bool {
        policy.is_command || has_private_root && policy.processes != Processes::Helpers
    }

    pub fn under_its_own_name(real: PathBuf) -> Self {
        Self { seen: real.clone(), real, mounts: Vec::new() }
    }

    pub fn as_tmp(real: PathBuf, policy: &Policy, working_folder: &Path) -> Self {
        let shown = policy.readable.iter().map(PathBuf::as_path).chain([working_folder]);
        let mut mounts: Vec<_> = shown
            .filter_map(|path| Some(path.strip_prefix(TMP).ok()?.iter().next()?.to_owned()))
            .collect();
        mounts.sort();
        mounts.dedup();
        Self { real, seen: TMP.into(), mounts }
    }

    fn holds(&self, path: &Path) -> bool {
        let is_mounted = |rest: &Path| self.mounts.iter().any(|name| rest.starts_with(name));
        path.strip_prefix(&self.seen).is_ok_and(|rest| !is_mounted(rest))
    }
}

impl Places {
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let temporary = self.temporary.iter().map(|it| it.seen.as_path());
        [self.working_folder.as_path()].into_iter().chain(temporary)
    }

    /// `path` must have no link and no `..` in it for this to be the ground for allowing anything.
    pub fn hold(&self, path: &Path) -> bool {
        path.starts_with(&self.working_folder)
            || self.temporary.as_ref().is_some_and(|it| it.holds(path))
    }

    #[cfg(target_os = "linux")]
    pub fn private_tmp(&self) -> Option<&Temporary> {
        self.temporary.as_ref().filter(|it| it.seen == Path::new(TMP))
    }
}
