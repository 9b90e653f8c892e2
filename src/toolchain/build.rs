//! A program that is ready to run.

use super::command::{self, words};
use super::compiler::Compiler;
use super::plan::BuildPlan;
use crate::cache::Key;
use crate::model::{Limits, SourceFile};
use crate::sandbox::{Budget, Job, Policy, Sealed};
use std::collections::BTreeMap;
use std::io;

pub struct Build {
    /// Equal for builds that behave alike.
    pub key: Key,
    pub(super) policy: Policy,
    pub(super) environment: Vec<String>,
    command: Vec<String>,
    image: Option<Sealed>,
    /// Its data files, and its sources if it runs from them.
    files: BTreeMap<String, Vec<u8>>,
}

impl Build {
    pub(super) fn new(compiler: &Compiler, plan: BuildPlan, output: &[u8]) -> io::Result<Self> {
        let language = &compiler.language;
        let is_native = language.is_compiled();
        let sources = plan.files().filter(|_| !is_native);
        let owned = |file: &SourceFile| (file.path.clone(), file.bytes.clone());
        let files: BTreeMap<_, _> = plan.program.data.iter().chain(sources).map(owned).collect();
        let command =
            command::line(if is_native { "program" } else { &compiler.path }, &language.run, plan);
        let mut environment = words(&["LANG=C.UTF-8", "TMPDIR=.", "ONLINE_JUDGE=1"]);
        environment
            .extend(language.environment.iter().map(|(name, value)| format!("{name}={value}")));
        let contents = (Key::of_bytes(output), Key::of_files(named(&files)));
        Ok(Self {
            key: Key::of("build", (compiler.identity, contents, &command)),
            policy: compiler.for_running.clone(),
            image: is_native.then(|| Sealed::new(output)).transpose()?,
            environment,
            command,
            files,
        })
    }

    pub fn job(&self, limits: &Limits, arguments: &[String]) -> Job<'_> {
        Job {
            image: self.image.as_ref(),
            environment: self.environment.clone(),
            files: named(&self.files).collect(),
            ..Job::new(
                &self.policy,
                Budget::for_program(limits),
                [&self.command, arguments].concat(),
            )
        }
    }
}

fn named(files: &BTreeMap<String, Vec<u8>>) -> impl Iterator<Item = (&str, &[u8])> {
    files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
}
