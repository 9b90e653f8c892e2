//! The first of a language's compilers on this machine that passes its trial.

use super::installed::{self, Installed};
use super::{BuildError, Compiler, Driver, trial};
use seedjudge_core::cache::Cache;
use seedjudge_core::model::Description;
use seedjudge_sandbox::{Policy, Sandbox};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Clone)]
pub struct Toolchain {
    pub compiler: Arc<Compiler>,
    pub driver: Arc<dyn Driver>,
    /// Whether it has built anything. Until then, a rejection says nothing about a program.
    pub is_proven: Arc<AtomicBool>,
}

impl Toolchain {
    pub fn find(
        language: &Description,
        linker: Option<Arc<Compiler>>,
        sandbox: &Arc<Sandbox>,
        cache: &Arc<Cache>,
    ) -> Result<Self, BuildError> {
        let name = language.first_command();
        let try_one = |candidate: &Path| {
            let broken = |cause| BuildError::Broken {
                command: candidate.display().to_string(),
                cause: Box::new(cause),
            };
            let compiler = Installed::inspect(name, candidate)
                .and_then(|found| Compiler::new(language, found, linker.clone(), sandbox, cache))
                .map_err(broken)?;
            let (driver, policy) = (crate::of(language.id).driver(), compiler.for_running.clone());
            let compiler = trial::prove(compiler, &*driver)
                .map_err(|cause| with_advice(language, &policy, broken(cause)))?;
            let is_proven = Arc::new(trial::can_be_tried(language).into());
            Ok(Self { compiler: Arc::new(compiler), driver, is_proven })
        };
        let mut failures = Vec::new();
        for candidate in installed::candidates(name)? {
            match try_one(&candidate) {
                Ok(toolchain) => return Ok(toolchain),
                Err(failure) => failures.push(failure),
            }
        }
        Err(failures.swap_remove(0))
    }
}

/// Where the description is the teacher's, so is the remedy.
fn with_advice(language: &Description, policy: &Policy, cause: BuildError) -> BuildError {
    if language.id.description() == Some(language) {
        return cause;
    }
    let unread = trial::unread_path(&cause.to_string(), policy);
    BuildError::Misdescribed { id: language.id.id().to_owned(), cause: Box::new(cause), unread }
}
