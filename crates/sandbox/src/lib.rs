//! Runs one program under limits. The only `unsafe`, and the only place that runs submitted code.
//!
//! ```text
//! grader          holds the answers, reads the output (handle.rs)
//!   keeper        a re-exec of the grader; removes the working folder at the end (launcher/)
//!     launcher    tiny and confined once, so that each job inherits the costly layers
//!       job       one compile or execution, in a Landlock domain of its own
//! ```
#![allow(unsafe_code, reason = "starting and confining a process takes raw system calls")]

mod capture;
mod conditions;
#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confine;
mod conversation;
mod handle;
mod host;
mod interference;
mod job;
mod launcher;
mod layers;
mod places;
mod policy;
mod programs;
mod sealed;
mod slots;
mod steps;
mod survey;
mod tally;
mod typed_time;
mod wire;
mod working_folder;

pub use host::cramping_ulimit;
pub use interference::Interference;
pub use job::{Budget, Finished, Job};
pub use layers::Layers;
pub use places::{AUTOGRADER, AUTOGRADER_FOLDER, TMP};
pub use policy::{AddressSpace, Policy, Processes};
pub use programs::{USUAL_FOLDERS, locate_programs};
pub use sealed::Sealed;
pub use steps::Steps;
pub use survey::{Strength, Survey};

use conditions::Watch;
use handle::{Handle, Partner};
use seedjudge_core::model::{Isolation, Limits};
use slots::Slots;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};
use std::{io, thread};
use wire::Setup;

/// Always our fault or the machine's, never the program's.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("this machine cannot protect files and the network from submissions: {0}")]
    Unprotected(&'static str),
    #[error("{} is inside {}, which programs must be able to read: move it elsewhere", .0.display(), .1.display())]
    Exposed(PathBuf, PathBuf),
    #[error(transparent)]
    Machine(#[from] Interference),
    #[error(
        "this machine cannot contain several processes, which the problem allows: {0}. See `seedjudge doctor`"
    )]
    NoFamilies(String),
    #[error(
        "this machine cannot see when a program waits for input, which `prompts = \"ignore\"` needs. See `seedjudge doctor`"
    )]
    NoTyping,
    #[error(
        "this machine cannot contain a test command, which `run` needs: {0}. See `seedjudge doctor`"
    )]
    NoCommands(String),
    #[error(
        "{place} names {folder}, and programs can have their own {folder} only in a sandbox with user namespaces. \
         Use a relative path there, or see `seedjudge doctor`"
    )]
    NoPrivateFolder { place: String, folder: &'static str },
    #[error("the problem lets submissions run `{0}`, which is not installed here")]
    MissingProgram(String),
    #[error("the sandbox failed: {0}")]
    Failed(#[from] io::Error),
}

pub struct Sandbox {
    layers: Layers,
    /// Whether to try to watch system calls, which needs no layer.
    watches: bool,
    slots: Slots,
    secrets: RwLock<Vec<PathBuf>>,
    idle: Mutex<Vec<Handle>>,
}

impl Sandbox {
    /// The strongest sandbox that works here, or an error if that leaves files or the network open.
    pub fn strongest(jobs: usize) -> Result<Self, SandboxError> {
        let wanted = confine::offered(Layers::wanted());
        let lacking = |layers: Layers| {
            SandboxError::Unprotected(match layers.seccomp {
                true => "it has neither Landlock nor usable namespaces",
                false => "it has no seccomp filters",
            })
        };
        if !wanted.protect_files() {
            return Err(lacking(wanted));
        }
        // Namespaces can fail at any step, so the only probe is the whole sequence.
        Self::start(wanted, jobs).or_else(|error| match (Layers { namespaces: false, ..wanted }) {
            fewer if fewer == wanted => Err(error),
            fewer if fewer.protect_files() => Self::start(fewer, jobs),
            fewer => Self::start(Layers::NONE, jobs).and(Err(lacking(fewer))),
        })
    }

    /// Limits only.
    pub fn unconfined(jobs: usize) -> Self {
        Self::new(Layers::NONE, jobs)
    }

    fn new(layers: Layers, jobs: usize) -> Self {
        host::allow_waiting_for_children();
        host::survive_large_files();
        let wanted = Layers::wanted();
        Self {
            layers,
            watches: wanted.seccomp && wanted.broker,
            slots: Slots::new(jobs),
            secrets: RwLock::default(),
            idle: Mutex::default(),
        }
    }

    /// Proves the layers by starting a first launcher with them.
    fn start(layers: Layers, jobs: usize) -> Result<Self, SandboxError> {
        let sandbox = Self::new(layers, jobs);
        let budget = Budget::for_program(&Limits::default());
        sandbox.protect(&host::temporary_folder()?);
        let policy = Policy::program([]);
        let launch = || {
            sandbox.launch(&policy, &budget, Watch::default()).map(|handle| sandbox.keep(handle))
        };
        thread::scope(|scope| {
            // Another core is idle now, and would otherwise wait for its launcher later.
            let _ = (jobs > 1).then(|| thread::Builder::new().spawn_scoped(scope, launch));
            launch()
        })?;
        Ok(sandbox)
    }

    pub fn isolation(&self) -> Isolation {
        self.layers.isolation()
    }

    /// From now on, refuses any job that could read `folder`. Landlock has no rule that denies.
    pub fn protect(&self, folder: &Path) {
        let mut secrets = self.secrets.write().unwrap_or_else(PoisonError::into_inner);
        let folder = folder.canonicalize().ok().filter(|_| self.layers != Layers::NONE);
        let new = folder.filter(|folder| !secrets.contains(folder));
        secrets.extend(new);
    }

    /// Fails if this machine cannot give a problem's submissions these, and keep every promise.
    pub fn check_allowance(&self, processes: u32, programs: &[String]) -> Result<(), SandboxError> {
        locate_programs(programs)?;
        if processes > 1 && self.layers != Layers::NONE {
            survey::try_family(self).map_err(SandboxError::NoFamilies)?;
        }
        Ok(())
    }

    /// Fails if a command would not work here as on a laptop, with every promise kept.
    pub fn check_commands(&self) -> Result<(), SandboxError> {
        if self.layers == Layers::NONE {
            return Ok(());
        }
        survey::try_command(self).map_err(SandboxError::NoCommands)
    }

    /// Fails if jobs cannot have their own [`TMP`] and [`AUTOGRADER`], and `find_use` finds a place
    /// that names one of them. It is not called where they can.
    pub fn check_private_folders(
        &self,
        find_use: impl FnOnce() -> Option<(String, &'static str)>,
    ) -> Result<(), SandboxError> {
        if !self.layers.namespaces
            && let Some((place, folder)) = find_use()
        {
            return Err(SandboxError::NoPrivateFolder { place, folder });
        }
        Ok(())
    }

    /// Fails if this machine cannot type a job's input.
    pub fn check_typing(&self) -> Result<(), SandboxError> {
        let (policy, budget) = (Policy::program([]), Budget::for_program(&Limits::default()));
        let watch = Watch { input: true, ..Watch::default() };
        let handle = self.watches.then(|| self.launch(&policy, &budget, watch)).transpose()?;
        self.keep(handle.filter(|handle| handle.has_broker).ok_or(SandboxError::NoTyping)?);
        Ok(())
    }

    /// Runs a job to its end, with `input` on its standard input.
    pub fn run(&self, job: &Job, input: &[u8]) -> Result<Finished, SandboxError> {
        typed_time::run(job, input, |job| {
            interference::try_twice(job, |job| {
                let _slot = self.slots.take(job.alone);
                self.run_between(job, Sealed::new(input)?.as_fd(), None)
            })
        })
    }

    /// Without a `partner`, the job's output is captured.
    fn run_between(
        &self,
        job: &Job,
        stdin: BorrowedFd,
        partner: Option<Partner>,
    ) -> Result<Finished, SandboxError> {
        self.check_exposure(job.policy)?;
        let watch = if self.watches { Watch::of(job) } else { Watch::default() };
        let reused = {
            let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            idle.iter().rposition(|handle| handle.suits(job, watch)).map(|index| idle.remove(index))
        };
        let handle = reused.map_or_else(|| self.launch(job.policy, &job.budget, watch), Ok)?;
        // After an error the launcher's state is unknown, so it is dropped and not kept.
        let finished = handle.run(job, stdin, partner)?;
        self.keep(handle);
        Ok(finished?)
    }

    fn check_exposure(&self, policy: &Policy) -> Result<(), SandboxError> {
        for secret in self.secrets.read().unwrap_or_else(PoisonError::into_inner).iter() {
            if let Some(root) = policy.readable.iter().find(|root| secret.starts_with(root)) {
                return Err(SandboxError::Exposed(secret.clone(), root.clone()));
            }
        }
        Ok(())
    }

    fn launch(&self, policy: &Policy, budget: &Budget, watch: Watch) -> io::Result<Handle> {
        Handle::start(Setup {
            layers: self.layers,
            policy: policy.clone(),
            largest_allocation: budget.largest_allocation(),
            watch,
            temporary_folder: host::temporary_folder()?,
        })
    }

    fn keep(&self, handle: Handle) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(handle);
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // All at once, so that waiting for each costs no more than waiting for one.
        let idle = self.idle.get_mut().unwrap_or_else(PoisonError::into_inner);
        idle.iter().for_each(Handle::dismiss);
    }
}
