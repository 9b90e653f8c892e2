//! What the rest of the crate asks the sandbox to run.

use super::{Policy, Sealed, Steps};
use seedjudge_core::model::{Execution, Limits};
use serde::{Deserialize, Serialize};
use std::{fs::File, sync::Arc, time::Duration};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// For each stream.
    pub output: u64,
    pub disk: u64,
    /// Files and folders together.
    pub files: u64,
    pub threads: u64,
}

impl Budget {
    pub const PROGRAM_DISK: u64 = 32 << 20;
    /// Room for a project's objects and executables, with their debugging information.
    pub const COMMAND_DISK: u64 = 512 << 20;
    /// All that a program ever maps as shared and anonymous.
    pub const SHARED_MEMORY: u64 = 32 << 20;
    pub const MAX_THREADS: u64 = 128;
    pub const MAX_FILES: u64 = 1024;
    /// Lets a program that is only just too slow finish, so that the judge can tell it from a loop.
    pub const CPU_GRACE: Duration = Duration::from_millis(25);

    pub fn for_program(limits: &Limits) -> Self {
        Self {
            cpu: limits.time(),
            wall: limits.wall(),
            memory: limits.memory_bytes,
            output: limits.output_bytes,
            disk: Self::PROGRAM_DISK,
            files: Self::MAX_FILES,
            threads: Self::MAX_THREADS,
        }
    }

    pub fn for_command(limits: &Limits) -> Self {
        Self {
            disk: Self::COMMAND_DISK,
            files: 16 * Self::MAX_FILES,
            // A JVM starts a few for each core.
            threads: 4 * Self::MAX_THREADS,
            ..Self::for_program(limits)
        }
    }

    pub fn for_build(limits: &Limits) -> Self {
        let cpu = Duration::from_millis(limits.build_time_ms);
        Self {
            cpu,
            wall: cpu * 2 + Duration::from_secs(5),
            memory: limits.build_memory_bytes,
            // Floods only: a working program can earn megabytes of warnings.
            output: 16 << 20,
            // An array with one element set is written out whole, and twice.
            disk: 768 << 20,
            // Go keeps a cache of thousands.
            files: 16 * Self::MAX_FILES,
            threads: Self::MAX_THREADS,
        }
    }

    /// A little over the memory limit, so that endless recursion is MLE and not a crash.
    pub fn stack(&self) -> u64 {
        self.memory.saturating_add(8 << 20)
    }

    /// Generous, since each thread reserves a whole stack and a heap of 64 MiB.
    pub fn addresses(&self) -> u64 {
        let per_thread = self.stack().saturating_add(64 << 20);
        per_thread.saturating_mul(Self::MAX_THREADS * 2).saturating_add(self.largest_allocation())
    }

    /// Asking for more than this in one piece counts as running out of memory. Untouched memory
    /// is otherwise free, and whether the kernel grants so much would depend on the machine.
    pub fn largest_allocation(&self) -> u64 {
        self.memory.saturating_mul(2).max(4 << 30)
    }
}

pub type PathFilter<'a> = Arc<dyn Fn(&str) -> bool + Send + Sync + 'a>;

#[derive(Clone)]
pub struct Job<'a> {
    pub policy: &'a Policy,
    pub budget: Budget,
    /// The executable. Without one, the first argument is its path.
    pub image: Option<&'a Sealed>,
    pub arguments: Vec<String>,
    /// Its whole environment, as `NAME=value`.
    pub environment: Vec<String>,
    /// Put in the working folder first.
    pub files: Vec<(&'a str, &'a [u8])>,
    /// A large file that appears in the working folder under this name, without being copied.
    pub lent: Option<(&'a str, &'a Sealed)>,
    /// Files to take from the working folder afterwards.
    pub collect: &'a [&'a str],
    /// Says by its path whether a file that it leaves is part of its execution.
    pub is_judged: Option<PathFilter<'a>>,
    /// Its input is typed a line at a time, and its execution has a dialogue.
    pub is_typed: bool,
    /// Added to its environment only while its input is typed.
    pub environment_when_typed: &'a [&'a str],
    /// It reports on its standard input, and so gets no input there.
    pub steps: Option<Steps>,
    /// Wait until no other job runs, and let none start.
    pub alone: bool,
    /// The machine may have had a hand in how the first ended. The sandbox sets this itself.
    pub is_second_try: bool,
}

impl<'a> Job<'a> {
    pub fn new(policy: &'a Policy, budget: Budget, arguments: Vec<String>) -> Self {
        let (environment, files) = (Vec::new(), Vec::new());
        Self {
            policy,
            budget,
            image: None,
            arguments,
            environment,
            files,
            lent: None,
            collect: &[],
            is_judged: None,
            is_typed: false,
            environment_when_typed: &[],
            steps: None,
            alone: false,
            is_second_try: false,
        }
    }
}

pub struct Finished {
    pub execution: Execution,
    /// One for each name in [`Job::collect`], absent if the job did not write it.
    pub collected: Vec<Option<File>>,
}
