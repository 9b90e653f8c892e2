//! A language that needs no more than its description.

use super::{BuildError, BuildPlan, Compiled, Compiler, Driver, trial};
use seedjudge_core::cache::Key;
use std::sync::{Arc, OnceLock};

/// Where compilers keep what they can use again, under their home, which is the working folder.
const COMPILER_CACHE: &str = ".cache/";

#[derive(Default)]
pub struct AsDescribed {
    /// What building the trial left there. Each build gets a copy, so none can change it.
    cached_files: OnceLock<Vec<(String, Vec<u8>)>>,
}

impl Driver for AsDescribed {
    fn attempt(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        if compiler.language.build.is_empty() {
            return Ok(Compiled { output: Some(Vec::new()), ..Compiled::default() });
        }
        let mut job = compiler.job_for(plan, Vec::new());
        let cached = self.cached_files.get_or_init(|| left_by_trial(compiler).unwrap_or_default());
        if !cached.is_empty() {
            job.files.retain(|(path, _)| !path.starts_with(COMPILER_CACHE));
            job.files.extend(cached.iter().map(|(path, bytes)| (&**path, &**bytes)));
        }
        compiler.run(job, plan.limits)
    }
}

fn left_by_trial(compiler: &Compiler) -> Option<Vec<(String, Vec<u8>)>> {
    let language = &compiler.language;
    let source = language.trial.as_ref()?;
    if !language.is_compiled() {
        return None;
    }
    let key = Key::of("compiler's cache", (compiler.identity, compiler.sandbox.isolation()));
    if let Some(stored) = compiler.cache.get::<Vec<(String, Key)>>(key) {
        let load = |(path, key)| Some((path, compiler.cache.get_blob(key)?));
        if let Some(files) = stored.into_iter().map(load).collect() {
            return Some(files);
        }
    }
    let (program, limits) = (trial::one_file(language, source), trial::limits());
    let mut job = compiler.job_for(BuildPlan::new(language, &program, &limits), Vec::new());
    job.is_judged = Some(Arc::new(|path| path.starts_with(COMPILER_CACHE)));
    let execution = compiler.sandbox.run(&job, b"").ok()?.execution;
    if !execution.succeeded() {
        return None;
    }
    let files: Vec<_> =
        execution.written.into_iter().filter_map(|it| Some((it.path, it.bytes?))).collect();
    let stored: Vec<_> =
        files.iter().map(|(path, bytes)| (path, compiler.cache.put_blob(bytes))).collect();
    compiler.cache.put(key, &stored);
    Some(files)
}
