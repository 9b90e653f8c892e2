//! Proving a toolchain inside the sandbox, so that a broken one is `JE` and not a class's `CE`.

use super::command::words;
use super::{Build, BuildError, BuildPlan, Compiler, Driver};
use crate::diagnose::errors::complaint;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Description, Forbidden, Limits, Program};
use seedjudge_sandbox::Policy;
use std::path::Path;

/// Builds and runs the trial program, and settles on the fastest flags that can.
pub fn prove(mut compiler: Compiler, driver: &dyn Driver) -> Result<Compiler, BuildError> {
    if !can_be_tried(&compiler.language) {
        return Ok(compiler);
    }
    let user = rustix::process::geteuid().as_raw();
    let key = Key::of("proof", (compiler.identity, compiler.sandbox.isolation(), user));
    if let Some((speedups, usual_refusal)) = compiler.cache.get(key) {
        return Ok(Compiler { speedups, usual_refusal, ..compiler });
    }
    let mut outcome = Ok(None);
    for speedups in driver.speedups() {
        compiler.speedups = words(speedups);
        outcome = trial(&compiler, driver);
        if let Ok(usual_refusal) = outcome {
            compiler.cache.put(key, &(&compiler.speedups, usual_refusal));
            break;
        }
    }
    outcome.map(|usual_refusal| Compiler { usual_refusal, ..compiler })
}

/// An interpreter can be tried on an empty file, which few compilers accept.
pub fn can_be_tried(language: &Description) -> bool {
    language.trial.is_some() || !language.is_compiled()
}

/// A path that a failed trial complains of, which exists and was closed to it.
pub fn unread_path(complaint: &str, policy: &Policy) -> Option<String> {
    let words = complaint.split(|c: char| c.is_whitespace() || "'\"`:,;()".contains(c));
    let is_closed = |path: &Path| {
        path.is_absolute()
            && path.exists()
            && !policy.readable.iter().any(|open| path.starts_with(open))
    };
    words
        .map(Path::new)
        .find(|path| path.parent().is_some() && is_closed(path))
        .map(|path| path.display().to_string())
}

/// Returns what the sandbox refused it, which it did without.
fn trial(compiler: &Compiler, driver: &dyn Driver) -> Result<Option<Forbidden>, BuildError> {
    let (language, limits) = (&compiler.language, limits());
    let program = one_file(language, language.trial.as_deref().unwrap_or_default());
    let plan = BuildPlan::new(language, &program, &limits);
    let compiled = driver.attempt(compiler, plan)?;
    let output = compiled
        .output
        .ok_or_else(|| BuildError::TrialBuild(complaint(language.id, &compiled.messages)))?;
    let build = Build::new(compiler, plan, &output)?;
    let execution = compiler.sandbox.run(&build.job(&limits, &[]), b"")?.execution;
    if execution.succeeded() && (language.trial.is_none() || execution.stdout.trim_ascii() == b"ok")
    {
        return Ok(execution.forbidden);
    }
    let said = match String::from_utf8_lossy(&execution.stderr) {
        said if !said.trim().is_empty() => complaint(language.id, &said),
        _ if execution.succeeded() => "it did not print ok".to_owned(),
        _ => format!("{:?}", execution.end),
    };
    Err(BuildError::TrialProgram(said))
}

pub fn one_file(language: &Description, source: &str) -> Program {
    Program::of_one_file(language.id, &format!("trial.{}", language.extensions[0]), source)
}

/// Go compiles much of its library on first use.
pub fn limits() -> Limits {
    Limits { time_ms: 10_000, build_time_ms: 120_000, ..Limits::default() }
}
