//! What a language says about: building a program.

use super::described::AsDescribed;
use super::{Build, BuildError, BuildPlan, Compiled, Compiler};
use std::sync::Arc;

/// The commands are in the language's description. This is what a command line cannot say.
pub trait Building {
    /// A new one for each compiler that is tried.
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(AsDescribed::default())
    }

    /// A `NAME=value` that makes a program print a prompt before it waits, as at a terminal.
    fn variable_when_typed(&self) -> Option<&'static str> {
        None
    }

    /// The flags that a contest's package is built with, where they are not the usual ones.
    fn package_flags(&self) -> Option<Vec<String>> {
        None
    }

    /// For flags that stand for others, the sets that they may mean. The first that works counts.
    fn meanings_of(&self, _flags: &[String]) -> Vec<Vec<String>> {
        Vec::new()
    }
}

/// What a language needs beyond its description. Most need nothing.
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
