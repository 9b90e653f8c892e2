//! From a problem and its submissions to grades: the plan, the workers, verdicts and scores.

mod attempt;
mod check;
mod checker;
mod error;
mod explain;
mod grade;
pub mod pool;
mod prepare;
mod runner;
mod score;
mod second_run;
mod selection;
mod shrink;
mod stress;
mod time_limit;
mod tool;
mod verdict;
mod write_up;

pub use check::{Finding, Level};
pub use error::JudgeError;
pub use grade::{Explain, GradeOptions};
pub use prepare::{Prepared, ReadyCase};
pub use score::max_score;
pub use stress::{Counterexample, Search, Stressed};
pub use tool::program_of;

use crate::cache::Cache;
use crate::model::{Gradebook, Isolation, ProblemGrades};
use crate::sandbox::Sandbox;
use crate::toolchain::Toolchains;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

/// How a [`Judge`] works.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The most programs that run at once. There is never more than one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// Build and run everything again, whatever the cache holds.
    pub fresh: bool,
    /// Apply limits only, which lets programs read the answers and any other file.
    pub no_sandbox: bool,
}

/// Builds, runs and grades programs. Any number of threads may share one.
pub struct Judge {
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    toolchains: Toolchains,
    jobs: usize,
}

impl Judge {
    /// Starts the sandbox. Fails on a machine that cannot protect files and the network.
    pub fn new(settings: Settings) -> Result<Self, JudgeError> {
        // Programs that share a core evict each other's caches, and take more CPU time for it.
        let cores = thread::available_parallelism().ok();
        let jobs = settings.jobs.into_iter().chain(cores).min().map_or(1, usize::from);
        let sandbox =
            if settings.no_sandbox { Sandbox::unconfined(jobs) } else { Sandbox::strongest(jobs)? };
        let (sandbox, cache) = (Arc::new(sandbox), Arc::new(Cache::open(settings.fresh)));
        if let Some(folder) = cache.folder() {
            sandbox.protect(folder);
        }
        Ok(Self {
            toolchains: Toolchains::new(sandbox.clone(), cache.clone()),
            sandbox,
            cache,
            jobs,
        })
    }

    pub(crate) fn jobs(&self) -> usize {
        self.jobs
    }

    pub(crate) fn isolation(&self) -> Isolation {
        self.sandbox.isolation()
    }

    pub(crate) fn toolchains(&self) -> &Toolchains {
        &self.toolchains
    }

    pub(crate) fn gradebook(&self, problems: Vec<ProblemGrades>) -> Gradebook {
        let grades = problems.iter().flat_map(|problem| &problem.submissions);
        let built: BTreeSet<_> = grades
            .filter(|grade| grade.build.is_some())
            .filter_map(|grade| grade.language)
            .collect();
        let version =
            |language| Some((language, self.toolchains.compiler(language).ok()?.version.clone()));
        let compilers = built.into_iter().filter_map(version).collect();
        Gradebook { format: Gradebook::FORMAT, sandbox: self.isolation(), compilers, problems }
    }
}
