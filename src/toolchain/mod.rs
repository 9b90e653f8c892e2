//! Find a language's compiler, prove it with a trial, and build programs with it.

mod build;
mod command;
mod compiled;
mod compiler;
mod driver;
mod error;
mod gcc;
mod installed;
mod plan;
mod rustc;
mod trial;

pub use build::Build;
pub use compiler::Compiler;
pub use error::BuildError;
pub use plan::{BuildPlan, Variant};

use crate::cache::{Cache, Key};
use crate::model::{Description, Language, Limits};
use crate::sandbox::Sandbox;
use compiled::{Compiled, first_error};
use driver::Driver;
use installed::Installed;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub struct Built {
    /// Absent when the compiler rejected the program.
    pub build: Option<Arc<Build>>,
    pub messages: String,
    pub from_cache: bool,
}

/// A build as the cache keeps it.
#[derive(Serialize, Deserialize)]
struct Record {
    output: Option<Key>,
    messages: String,
    system_headers: Vec<String>,
    header_stamps: Key,
}

#[derive(Clone)]
struct Toolchain {
    compiler: Arc<Compiler>,
    driver: Arc<dyn Driver>,
}

type Search = OnceLock<Result<Toolchain, BuildError>>;

pub struct Toolchains {
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    /// One for each description.
    searches: Mutex<HashMap<Key, Arc<Search>>>,
}

fn driver_of(language: Language) -> Arc<dyn Driver> {
    match language {
        Language::C | Language::Cpp => Arc::new(gcc::Gcc::default()),
        Language::Rust => Arc::new(rustc::Rustc::default()),
        _ => Arc::new(driver::AsDescribed),
    }
}

impl Toolchains {
    pub fn new(sandbox: Arc<Sandbox>, cache: Arc<Cache>) -> Self {
        Self { sandbox, cache, searches: Mutex::default() }
    }

    /// The first compiler on `PATH` that works inside the sandbox.
    pub fn compiler(&self, language: &Description) -> Result<Arc<Compiler>, BuildError> {
        Ok(self.toolchain(language)?.compiler)
    }

    pub fn build(&self, plan: BuildPlan) -> Result<Built, BuildError> {
        let Toolchain { compiler, driver } = self.toolchain(plan.language)?;
        let key = self.record_key(&compiler, plan);
        let cached = self.recall(key);
        let from_cache = cached.is_some();
        let compiled = match cached {
            Some(compiled) => compiled,
            None => driver.compile(&compiler, plan).inspect(|it| self.record(key, it))?,
        };
        let mut build = compiled.output.map(|it| Build::new(&compiler, plan, &it)).transpose()?;
        if let Some(build) = &mut build {
            driver.adapt(plan, build);
        }
        Ok(Built { build: build.map(Arc::new), messages: compiled.messages, from_cache })
    }

    /// Gets ready for a class's builds, and returns their indices in the order that is quickest.
    pub fn build_order(&self, plans: &[Option<BuildPlan>]) -> Vec<usize> {
        let mut by_language = BTreeMap::<_, Vec<_>>::new();
        for (index, plan) in plans.iter().enumerate() {
            plan.iter()
                .for_each(|&it| by_language.entry(it.language.id).or_default().push((index, it)));
        }
        let mut ranks = vec![0; plans.len()];
        for alike in by_language.into_values() {
            let Ok(Toolchain { compiler, driver }) = self.toolchain(alike[0].1.language) else {
                continue;
            };
            let is_cached = |plan: BuildPlan| {
                self.cache.get::<Record>(self.record_key(&compiler, plan)).is_some()
            };
            let (indices, plans): (Vec<_>, Vec<_>) = alike.into_iter().unzip();
            for (index, rank) in indices.into_iter().zip(driver.expect(&plans, &is_cached)) {
                ranks[index] = rank;
            }
        }
        let mut order: Vec<_> = (0..plans.len()).collect();
        order.sort_by_key(|&index| ranks[index]);
        order
    }

    /// What the compiler has against these flags. A slip in them must not become a class's `CE`.
    pub fn objection_to(&self, language: &Description, flags: &[String]) -> Option<String> {
        let (program, limits) = (trial::one_file(language, &language.blameless), Limits::default());
        // A compiler that is missing is reported with each submission that needs it.
        let built =
            self.build(BuildPlan { flags, ..BuildPlan::new(language, &program, &limits) }).ok()?;
        built.build.is_none().then(|| first_error(&built.messages))
    }

    fn toolchain(&self, language: &Description) -> Result<Toolchain, BuildError> {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let search = searches.entry(Key::of("description", language)).or_default().clone();
        drop(searches);
        search.get_or_init(|| self.search(language)).clone()
    }

    fn search(&self, language: &Description) -> Result<Toolchain, BuildError> {
        let no_linker = |cause| BuildError::NoLinker {
            language: language.name.clone(),
            cause: Box::new(cause),
        };
        let linker = language.links_with.map(|other| self.compiler(other.description()));
        let linker = linker.transpose().map_err(no_linker)?;
        let name = language.build.first().unwrap_or(&language.run[0]);
        let try_one = |candidate: &std::path::Path| {
            let (installed, driver) =
                (Installed::inspect(name, candidate)?, driver_of(language.id));
            let shared = (self.sandbox.clone(), self.cache.clone());
            let compiler = Compiler::new(language, installed, linker.clone(), shared);
            Ok(Toolchain { compiler: Arc::new(trial::prove(compiler, &*driver)?), driver })
        };
        let mut failures = Vec::new();
        for candidate in installed::candidates(name)? {
            match try_one(&candidate) {
                Ok(toolchain) => return Ok(toolchain),
                Err(cause) => failures.push((candidate.display().to_string(), Box::new(cause))),
            }
        }
        let (command, cause) = failures.swap_remove(0);
        Err(BuildError::Broken { command, cause })
    }

    /// An unsandboxed build could have read the answers, so it is never served to a sandboxed run.
    fn record_key(&self, compiler: &Compiler, plan: BuildPlan) -> Key {
        Key::of("built", (compiler.identity, plan.key(), self.sandbox.isolation()))
    }

    fn record(&self, key: Key, compiled: &Compiled) {
        let record = Record {
            output: compiled.output.as_deref().map(|bytes| self.cache.put_blob(bytes)),
            messages: compiled.messages.clone(),
            header_stamps: Key::of_stamps(&compiled.system_headers),
            system_headers: compiled.system_headers.clone(),
        };
        self.cache.put(key, &record);
    }

    fn recall(&self, key: Key) -> Option<Compiled> {
        let Record { output, messages, system_headers, header_stamps } = self.cache.get(key)?;
        if Key::of_stamps(&system_headers) != header_stamps {
            return None;
        }
        let output = match output {
            Some(key) => Some(self.cache.get_blob(key)?),
            None => None,
        };
        Some(Compiled { output, messages, system_headers })
    }
}
