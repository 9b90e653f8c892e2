//! What a language needs beyond its description. Most need nothing.

use super::build::Build;
use super::compiled::Compiled;
use super::compiler::Compiler;
use super::error::BuildError;
use super::plan::BuildPlan;

pub trait Driver: Send + Sync {
    /// Flags that only make a build faster, the best set first. The first set that works is used.
    fn speedups(&self) -> &'static [&'static [&'static str]] {
        &[&[]]
    }

    /// One run of the compiler, with its speed-ups.
    fn attempt(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError>;

    /// As many runs as it takes to be sure that a rejection is the program's fault.
    fn compile(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        self.attempt(compiler, plan)
    }

    /// Changes how the program is run.
    fn adapt(&self, _compiler: &Compiler, _plan: BuildPlan, _build: &mut Build) {}

    /// Hears of builds that are about to be asked for. Returns a rank for each: the lowest is
    /// best begun first.
    fn expect(&self, plans: &[BuildPlan], _is_cached: &dyn Fn(BuildPlan) -> bool) -> Vec<isize> {
        vec![0; plans.len()]
    }
}
