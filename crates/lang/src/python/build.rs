//! Building a program, which only checks its syntax.

use super::Python;
use crate::toolchain::{AsDescribed, BuildError, BuildPlan, Building, Compiled, Compiler, Driver};
use std::sync::Arc;

pub const HARNESS_SCRIPT: &str = "seedjudge_harness.py";
pub const RUNNER_SCRIPT: &str = "seedjudge_runner.py";

impl Building for Python {
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(SyntaxCheck::default())
    }

    fn variable_when_typed(&self) -> Option<&'static str> {
        Some("PYTHONUNBUFFERED=1")
    }
}

#[derive(Default)]
struct SyntaxCheck(AsDescribed);

impl Driver for SyntaxCheck {
    /// Checking a script of ours would cost each student one more start of Python.
    fn attempt(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        let is_ours =
            plan.units().next().is_some_and(|it| [HARNESS_SCRIPT, RUNNER_SCRIPT].contains(&it));
        if is_ours && !compiler.language.is_compiled() {
            return Ok(Compiled { output: Some(Vec::new()), ..Compiled::default() });
        }
        self.0.attempt(compiler, plan)
    }
}
