//! Languages as data: find a compiler, prove it with a trial build, and build programs with it.

mod build;
mod command;
mod compile;
mod compiler;
mod languages;
mod permissive;
mod precompiled;
mod prove;
mod shim;

pub use build::Build;
pub use compiler::Compiler;
pub use languages::default_flags;
pub use precompiled::SharedHeaders;

use crate::cache::{Cache, Key};
use crate::model::{Language, Limits, Program, Rand, SourceFile};
use crate::sandbox::{Sandbox, SandboxError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// Something kept a program from being built that is no fault of the program.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(String);

impl From<SandboxError> for BuildError {
    fn from(error: SandboxError) -> Self {
        Self(error.to_string())
    }
}

impl From<std::io::Error> for BuildError {
    fn from(error: std::io::Error) -> Self {
        SandboxError::from(error).into()
    }
}

/// Everything that decides what a build comes to, apart from the compiler.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub program: &'a Program,
    pub flags: &'a [String],
    pub rand: Rand,
    pub limits: &'a Limits,
}

impl Recipe<'_> {
    fn key(&self, compiler: &Compiler) -> Key {
        let Program { files, units, edition, .. } = self.program;
        let sources = Key::of_files(files.iter().map(SourceFile::named_bytes));
        let limits = (self.limits.build_time_ms, self.limits.build_memory_bytes);
        Key::of(
            "build",
            (compiler.identity, sources, units, edition, self.flags, self.rand, limits),
        )
    }
}

pub struct Built {
    /// Absent when the compiler rejected the program.
    pub build: Option<Arc<Build>>,
    pub messages: String,
    pub from_cache: bool,
}

/// A build as the cache keeps it.
#[derive(Serialize, Deserialize)]
struct Record {
    executable: Option<Key>,
    messages: String,
    system_headers: Vec<String>,
    header_stamps: Key,
}

pub struct Toolchains {
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    compilers: BTreeMap<Language, OnceLock<Result<Compiler, BuildError>>>,
    /// For each of [`Rand::ALL`].
    shims: [OnceLock<Vec<u8>>; 2],
}

impl Toolchains {
    pub fn new(sandbox: Arc<Sandbox>, cache: Arc<Cache>) -> Self {
        let compilers = Language::ALL.map(|language| (language, OnceLock::new())).into();
        Self { sandbox, cache, compilers, shims: Default::default() }
    }

    /// The first compiler on `PATH` that works inside the sandbox.
    pub fn compiler(&self, language: Language) -> Result<&Compiler, BuildError> {
        self.compilers[&language].get_or_init(|| self.find(language)).as_ref().map_err(Clone::clone)
    }

    /// `shared` headers can only make it faster.
    pub fn build(&self, recipe: &Recipe, shared: &[SharedHeaders]) -> Result<Built, BuildError> {
        let compiler = self.compiler(recipe.program.language)?;
        let key = self.record_key(compiler, recipe);
        let cached = self.recall(key);
        let from_cache = cached.is_some();
        let (executable, messages) = match cached {
            Some(cached) => cached,
            None => {
                let compile::Compiled { executable, messages, system_headers } =
                    self.compile(compiler, recipe, shared)?;
                let record = Record {
                    executable: executable.as_deref().map(|bytes| self.cache.put_blob(bytes)),
                    header_stamps: Key::of_stamps(&system_headers),
                    system_headers,
                    messages,
                };
                self.cache.put(key, &record);
                (executable, record.messages)
            }
        };
        let build = executable.map(|bytes| Build::new(compiler, recipe, &bytes)).transpose()?;
        Ok(Built { build: build.map(Arc::new), messages, from_cache })
    }

    /// An unsandboxed build could have read the answers, so it is never served to a sandboxed run.
    fn record_key(&self, compiler: &Compiler, recipe: &Recipe) -> Key {
        Key::of("built", (recipe.key(compiler), self.sandbox.isolation()))
    }

    fn recall(&self, key: Key) -> Option<(Option<Vec<u8>>, String)> {
        let record: Record = self.cache.get(key)?;
        if Key::of_stamps(&record.system_headers) != record.header_stamps {
            return None;
        }
        match record.executable {
            Some(key) => Some((Some(self.cache.get_blob(key)?), record.messages)),
            None => Some((None, record.messages)),
        }
    }
}
