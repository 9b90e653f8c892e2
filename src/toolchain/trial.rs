//! Proving a toolchain inside the sandbox, so that a broken one is `JE` and not a class's `CE`.

use super::build::Build;
use super::command::words;
use super::compiled::first_error;
use super::compiler::Compiler;
use super::driver::Driver;
use super::error::BuildError;
use super::plan::BuildPlan;
use crate::cache::Key;
use crate::model::{Description, Limits, Program};

/// Builds and runs the trial program, and settles on the fastest flags that can.
pub fn prove(mut compiler: Compiler, driver: &dyn Driver) -> Result<Compiler, BuildError> {
    let user = rustix::process::geteuid().as_raw();
    let key = Key::of("proof", (compiler.identity, compiler.sandbox.isolation(), user));
    if let Some(speedups) = compiler.cache.get(key) {
        return Ok(Compiler { speedups, ..compiler });
    }
    let mut outcome = Ok(());
    for speedups in driver.speedups() {
        compiler.speedups = words(speedups);
        outcome = trial(&compiler, driver);
        if outcome.is_ok() {
            compiler.cache.put(key, &compiler.speedups);
            break;
        }
    }
    outcome.map(|()| compiler)
}

fn trial(compiler: &Compiler, driver: &dyn Driver) -> Result<(), BuildError> {
    let (language, limits) = (&compiler.language, Limits { time_ms: 10_000, ..Limits::default() });
    let program = one_file(language, &language.trial);
    let plan = BuildPlan::new(language, &program, &limits);
    let compiled = driver.attempt(compiler, plan)?;
    let output =
        compiled.output.ok_or_else(|| BuildError::TrialBuild(first_error(&compiled.messages)))?;
    let build = Build::new(compiler, plan, &output)?;
    let execution = compiler.sandbox.run(&build.job(&limits, &[]), b"")?.execution;
    if execution.stdout == b"ok\n" {
        return Ok(());
    }
    let said = format!("{}\n{:?}", String::from_utf8_lossy(&execution.stderr), execution.end);
    Err(BuildError::TrialProgram(first_error(said.trim())))
}

pub fn one_file(language: &Description, source: &str) -> Program {
    Program::of_one_file(language.id, &format!("trial.{}", language.extensions[0]), source)
}
