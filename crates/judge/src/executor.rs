//! The sandbox, the cache and the compilers: what carries out a plan, for any problem.

use super::error::JudgeError;
use super::options::Settings;
use super::plan::{Executed, Plan};
use super::second_run::is_repeatable;
use seedjudge_core::cache::{Cache, CachedExecution, Key};
use seedjudge_core::model::End;
use seedjudge_lang::toolchain::Toolchains;
use seedjudge_sandbox::Sandbox;
use std::path::Path;
use std::sync::Arc;
use std::thread;

pub struct Executor {
    pub sandbox: Arc<Sandbox>,
    pub cache: Arc<Cache>,
    pub toolchains: Toolchains,
    pub jobs: usize,
}

impl Executor {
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
        let toolchains = Toolchains::new(sandbox.clone(), cache.clone());
        Ok(Self { sandbox, cache, toolchains, jobs })
    }

    pub fn protect_folder_of(&self, path: &Path) {
        if let Some(folder) = std::path::absolute(path).ok().as_deref().and_then(Path::parent) {
            self.sandbox.protect(folder);
        }
    }

    /// Always runs the program.
    pub fn execute(&self, plan: &Plan) -> Result<Executed, JudgeError> {
        Ok(plan.as_judged(self.sandbox.run(&plan.job(), &plan.invocation.input)?.into()))
    }

    /// Runs it unless the cache knows the result. One that passed a limit is not stored.
    pub fn execute_cached(&self, plan: &Plan) -> Result<Executed, JudgeError> {
        let key = Key::of("executed", (plan.key(), self.sandbox.isolation()));
        if let Some((cached, collected)) = self.cache.get::<(CachedExecution, _)>(key)
            && let Some(execution) = self.cache.load_execution(cached)
        {
            return Ok(plan.as_judged(Executed { execution, collected }));
        }
        let executed = self.execute(plan)?;
        let end = executed.execution.end;
        if is_repeatable(end) && !matches!(end, End::Exceeded(_)) {
            self.cache
                .put(key, &(self.cache.store_execution(&executed.execution), &executed.collected));
        }
        Ok(executed)
    }
}
