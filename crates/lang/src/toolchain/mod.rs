//! Find a language's compiler, prove it with a trial, and build programs with it.

mod build;
pub(crate) mod command;
mod compiled;
mod compiler;
mod described;
mod error;
mod installed;
mod interface;
mod plan;
mod search;
mod solution;
mod teachers_command;
pub(crate) mod trial;

pub use build::{Build, Built, Origin};
pub use compiler::Compiler;
pub use error::BuildError;
pub use interface::{Building, Driver};
pub use plan::{BuildPlan, Variant};

pub(crate) use compiled::{Compiled, HEADER_LIST};
pub(crate) use compiler::Ours;
pub(crate) use described::AsDescribed;

use crate::diagnose::errors::complaint;
use search::Toolchain;
use seedjudge_core::cache::{Cache, Key};
use seedjudge_core::model::{Description, Language, Limits};
use seedjudge_sandbox::Sandbox;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use teachers_command::Tools;

/// A build as the cache keeps it.
#[derive(Serialize, Deserialize)]
struct Record {
    output: Option<Key>,
    messages: String,
    system_headers: Vec<String>,
    header_stamps: Key,
}

/// The programs and the processes that a problem allows.
type Allowance = (Vec<String>, u32);
type Once<T> = Arc<OnceLock<Result<T, BuildError>>>;

pub struct Toolchains {
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    /// One for each description.
    searches: Mutex<HashMap<Key, Once<Toolchain>>>,
    /// Test frameworks, by their plans.
    objects: Mutex<HashMap<Key, Once<Vec<u8>>>>,
    /// By the programs that a problem adds.
    tools: Mutex<HashMap<Allowance, Once<Arc<Tools>>>>,
}

impl Toolchains {
    pub fn new(sandbox: Arc<Sandbox>, cache: Arc<Cache>) -> Self {
        Self {
            sandbox,
            cache,
            searches: Mutex::default(),
            objects: Mutex::default(),
            tools: Mutex::default(),
        }
    }

    /// The first compiler on `PATH` that works inside the sandbox.
    pub fn compiler(&self, language: &Description) -> Result<Arc<Compiler>, BuildError> {
        Ok(self.toolchain(language)?.compiler)
    }

    /// Of a compiler that has been found.
    pub fn version_of(&self, language: Language) -> Option<String> {
        let searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            searches.values().filter_map(|search| Some(&search.get()?.as_ref().ok()?.compiler));
        found.filter(|it| it.language.id == language).map(|it| it.version.clone()).min()
    }

    pub fn build(&self, plan: BuildPlan) -> Result<Built, BuildError> {
        let (compiled, from_cache) = self.compile(plan)?;
        let Toolchain { compiler, driver, .. } = self.toolchain(plan.language)?;
        let mut build = compiled.output.map(|it| Build::new(&compiler, plan, &it)).transpose()?;
        if let Some(build) = &mut build {
            driver.adapt(&compiler, plan, build);
        }
        Ok(Built { build: build.map(Arc::new), messages: compiled.messages, from_cache })
    }

    /// With whether it came from the cache.
    fn compile(&self, plan: BuildPlan) -> Result<(Compiled, bool), BuildError> {
        let Toolchain { compiler, driver, is_proven } = self.toolchain(plan.language)?;
        let key = self.record_key(&compiler, plan);
        let cached = self.recall(key);
        let from_cache = cached.is_some();
        let compiled = match cached {
            Some(compiled) => compiled,
            None => driver.compile(&compiler, plan).inspect(|it| self.record(key, it))?,
        };
        if !is_proven.fetch_or(!compiled.is_rejected(), Relaxed) && compiled.is_rejected() {
            let complaint = complaint(plan.language.id, &compiled.messages);
            return Err(BuildError::Unproven { id: plan.language.id.id().to_owned(), complaint });
        }
        Ok((compiled, from_cache))
    }

    /// Gets ready for a class's builds, and returns their indices in the order that is quickest.
    pub fn build_order(&self, plans: &[Option<BuildPlan>]) -> Vec<usize> {
        let mut by_language = BTreeMap::<_, Vec<_>>::new();
        for (index, plan) in plans.iter().enumerate() {
            let Some(plan) = *plan else { continue };
            by_language.entry(plan.language.id).or_default().push((index, plan));
        }
        let mut ranks = vec![0; plans.len()];
        for alike in by_language.into_values() {
            let Ok(Toolchain { compiler, driver, is_proven }) = self.toolchain(alike[0].1.language)
            else {
                continue;
            };
            // A language without a trial is proved by the first of the class's programs that builds.
            for &(_, plan) in alike.iter().take_while(|_| !is_proven.load(Relaxed)) {
                let _ = self.build(plan);
            }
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
        let source = language.blameless.as_ref().or(language.trial.as_ref())?;
        let (program, limits) = (trial::one_file(language, source), Limits::default());
        // A compiler that is missing is reported with each submission that needs it.
        let built =
            self.build(BuildPlan { flags, ..BuildPlan::new(language, &program, &limits) }).ok()?;
        built.build.is_none().then(|| complaint(language.id, &built.messages))
    }

    fn toolchain(&self, language: &Description) -> Result<Toolchain, BuildError> {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let search = searches.entry(Key::of("description", language)).or_default().clone();
        drop(searches);
        let find = || {
            let linker = language.links_with.and_then(|other| other.description());
            let linker = linker.map(|other| self.compiler(other)).transpose().map_err(|cause| {
                BuildError::NoLinker { language: language.name.clone(), cause: Box::new(cause) }
            })?;
            Toolchain::find(language, linker, &self.sandbox, &self.cache)
        };
        search.get_or_init(find).clone()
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
