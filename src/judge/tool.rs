//! Building and running a problem's own programs, and any other one-off run.

use super::second_run::is_repeatable;
use super::{Judge, JudgeError, Prepared, verdict};
use crate::cache::{Key, Stowed};
use crate::model::{End, Execution, InputError, Language, Limits, Program, SourceFile, text};
use crate::problem::{Problem, Tool};
use crate::sandbox::{Finished, Job};
use crate::source::{self, Repair};
use crate::toolchain::{Build, Built, Recipe, default_flags};
use std::io::Read;
use std::sync::{Arc, PoisonError};

/// How much of each collected file is read.
const COLLECTED_BYTES: u64 = 64 << 10;

/// One run of a build.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub build: &'a Build,
    pub limits: Limits,
    pub input: &'a [u8],
    pub arguments: &'a [String],
    /// Added to the build's own, as `NAME=value`.
    pub environment: &'a [String],
    /// Put in its working folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Read from its working folder afterwards.
    pub collect: &'a [&'a str],
}

pub struct Ran {
    pub execution: Execution,
    /// One for each name in [`Run::collect`].
    pub collected: Vec<Option<String>>,
}

impl<'a> Run<'a> {
    pub fn new(build: &'a Build, limits: Limits, input: &'a [u8]) -> Self {
        Self { build, limits, input, arguments: &[], environment: &[], files: &[], collect: &[] }
    }

    pub(super) fn job(&self) -> Job<'a> {
        let mut job = self.build.job(&self.limits, self.arguments);
        job.environment.extend_from_slice(self.environment);
        job.files.retain(|(own, _)| self.files.iter().all(|(given, _)| given != own));
        job.files.extend(self.files);
        Job { collect: self.collect, ..job }
    }

    pub(super) fn key(&self) -> Key {
        let given = (Key::of_bytes(self.input), Key::of_files(self.files.iter().copied()));
        Key::of(
            "run",
            (self.build.key, self.limits, given, self.arguments, self.environment, self.collect),
        )
    }
}

impl From<Finished> for Ran {
    fn from(Finished { execution, collected }: Finished) -> Self {
        let read = |file: std::fs::File| {
            let mut bytes = Vec::new();
            file.take(COLLECTED_BYTES).read_to_end(&mut bytes).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        Self {
            execution,
            collected: collected.into_iter().map(|file| file.and_then(read)).collect(),
        }
    }
}

impl Judge {
    /// Always runs it.
    pub(crate) fn run(&self, run: &Run) -> Result<Ran, JudgeError> {
        Ok(self.sandbox.run(&run.job(), run.input)?.into())
    }

    /// Runs it unless the cache knows the result. One that passed a limit is not stored.
    pub(crate) fn run_cached(&self, run: &Run) -> Result<Ran, JudgeError> {
        let key = Key::of("ran", (run.key(), self.sandbox.isolation()));
        if let Some((stowed, collected)) = self.cache.get::<(Stowed, _)>(key)
            && let Some(execution) = self.cache.restore(stowed)
        {
            return Ok(Ran { execution, collected });
        }
        let ran = self.run(run)?;
        if is_repeatable(ran.execution.end) && !matches!(ran.execution.end, End::Exceeded(_)) {
            self.cache.put(key, &(self.cache.stow(&ran.execution), &ran.collected));
        }
        Ok(ran)
    }

    /// Builds a program for this problem, with other flags than the problem's if they are given.
    pub(crate) fn build(
        &self,
        problem: &Problem,
        program: &Program,
        flags: Option<&[String]>,
    ) -> Result<Built, JudgeError> {
        let own_flags = flags_for(problem, program.language);
        Ok(self.toolchains.build(&recipe(problem, program, flags.unwrap_or(&own_flags)), &[])?)
    }

    /// One of the problem's own programs, built once however often it is asked for.
    pub(crate) fn tool(&self, prepared: &Prepared, tool: &Tool) -> Result<Arc<Build>, JudgeError> {
        let slot = prepared
            .tools
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(tool.path.clone())
            .or_default()
            .clone();
        slot.get_or_init(|| self.build_tool(&prepared.problem, tool)).clone()
    }

    fn build_tool(&self, problem: &Problem, tool: &Tool) -> Result<Arc<Build>, JudgeError> {
        let program =
            program_of(problem, &tool.files).map_err(|why| InputError::in_file(&tool.path, why))?;
        let unbuilt =
            |error| JudgeError::Machine(format!("cannot build {}: {error}", tool.path.display()));
        let mut built = self.build(problem, &program, None).map_err(unbuilt)?;
        // Flags meant to be strict with students must not lock out a library such as testlib.
        if built.build.is_none() && problem.flags.contains_key(&program.language) {
            built = self
                .build(problem, &program, Some(&default_flags(program.language)))
                .map_err(unbuilt)?;
        }
        let messages = text::shortened(built.messages.trim_end(), 4000);
        built.build.ok_or_else(|| {
            InputError::in_file(&tool.path, format!("does not build\n{messages}")).into()
        })
    }
}

/// Sources made ready under the problem's rules for repair.
pub fn program_of(problem: &Problem, files: &[SourceFile]) -> Result<Program, String> {
    source::prepare(files, &Repair { enabled: problem.repair, encoding: problem.encoding })
}

pub fn flags_for(problem: &Problem, language: Language) -> Vec<String> {
    problem.flags.get(&language).cloned().unwrap_or_else(|| default_flags(language))
}

pub(super) fn recipe<'a>(
    problem: &'a Problem,
    program: &'a Program,
    flags: &'a [String],
) -> Recipe<'a> {
    Recipe { program, flags, rand: problem.rand, limits: &problem.limits }
}

/// A problem's own programs get far more than submissions do, since only a fault should stop them.
pub fn tool_limits(problem: &Problem) -> Limits {
    let (limits, least_ms) = (problem.limits, if problem.is_package { 60_000 } else { 3000 });
    Limits {
        time_ms: limits.time_ms.saturating_mul(10).max(least_ms),
        memory_bytes: limits.memory_bytes.max(2 << 30),
        output_bytes: limits.output_bytes.max(256 << 20),
        ..limits
    }
}

/// How a tool ended badly, with the start of what it said.
pub fn failure_of(execution: &Execution, limits: &Limits) -> String {
    let (ending, said) = (verdict::describe(execution.end, limits), last_words(execution));
    if said.is_empty() { ending } else { format!("{ending}: {said}") }
}

/// Standard error on one bounded line.
pub fn last_words(execution: &Execution) -> String {
    one_line(&String::from_utf8_lossy(&execution.stderr))
}

pub fn one_line(message: &str) -> String {
    let words: Vec<_> = message.split_whitespace().take(100).collect();
    text::shortened(&text::visible(words.join(" ")), 300)
}
