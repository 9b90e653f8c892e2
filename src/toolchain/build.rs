//! A program that is ready to run.

use super::compiler::Compiler;
use super::languages::{Family, definition, words};
use super::{Recipe, command};
use crate::cache::Key;
use crate::model::{Limits, SourceFile};
use crate::sandbox::{AddressSpace, Budget, Job, Policy, Sealed};
use std::io;

pub struct Build {
    /// Equal for builds that behave alike.
    pub key: Key,
    policy: Policy,
    command: Vec<String>,
    environment: Vec<String>,
    image: Option<Sealed>,
    /// Its data files, and its sources if it runs from them.
    files: Vec<SourceFile>,
}

impl Build {
    pub(super) fn new(compiler: &Compiler, recipe: &Recipe, executable: &[u8]) -> io::Result<Self> {
        let data = Key::of_files(recipe.program.data.iter().map(SourceFile::named_bytes));
        let mut build = Self {
            key: Key::of("executable", (compiler.identity, Key::of_bytes(executable), data)),
            policy: compiler.for_running.clone(),
            command: words(&["program"]),
            environment: words(&["LANG=C.UTF-8", "TMPDIR=.", "ONLINE_JUDGE=1"]),
            image: None,
            files: recipe.program.data.clone(),
        };
        if definition(compiler.language).family == Family::Python {
            let entry = recipe.program.units.iter().map(|unit| command::never_an_option(unit));
            build.key = Key::of("script", (recipe.key(compiler), data));
            build.command = [compiler.path.clone()]
                .into_iter()
                .chain(recipe.flags.iter().cloned())
                .chain(entry)
                .collect();
            // A fixed hash seed keeps the order of a set, and so the grade, the same on each run.
            build.environment.extend(words(&[
                "PYTHONHASHSEED=0",
                "PYTHONUTF8=1",
                "PYTHONDONTWRITEBYTECODE=1",
            ]));
            let is_data =
                |file: &SourceFile| recipe.program.data.iter().any(|it| it.path == file.path);
            build.files.extend(recipe.program.files.iter().filter(|file| !is_data(file)).cloned());
            return Ok(build);
        }
        build.image = Some(Sealed::new(executable)?);
        if recipe.flags.iter().any(|flag| flag.starts_with("-fsanitize=")) {
            build.policy.address_space = AddressSpace::Sanitized;
            // The leak checker needs ptrace. Catching an abort gives a failed check its line.
            build.environment.push("ASAN_OPTIONS=detect_leaks=0:handle_abort=1".to_owned());
        }
        Ok(build)
    }

    pub fn job(&self, limits: &Limits, arguments: &[String]) -> Job<'_> {
        Job {
            image: self.image.as_ref(),
            environment: self.environment.clone(),
            files: self.files.iter().map(SourceFile::named_bytes).collect(),
            ..Job::new(
                &self.policy,
                Budget::for_program(limits),
                [&self.command, arguments].concat(),
            )
        }
    }
}
