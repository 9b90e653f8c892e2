//! A problem that submissions can be graded against.

use super::error::JudgeError;
use super::executor::Executor;
use super::plan::Plan;
use crate::compare::Expected;
use crate::model::{
    CaseRecord, Execution, InputError, Invocation, Language, Program, SourceFile, text,
};
use crate::problem::{Problem, Tool};
use crate::source::{self, Repair};
use crate::toolchain::{Build, Built, Recipe, default_flags};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

type BuiltOnce = Arc<OnceLock<Result<Arc<Build>, JudgeError>>>;

pub struct Prepared {
    pub problem: Problem,
    /// One for each of the problem's cases, once they are made.
    pub cases: Vec<ReadyCase>,
    pub(super) executor: Arc<Executor>,
    tools: Mutex<HashMap<PathBuf, BuiltOnce>>,
}

/// A case that leaves nothing to the generator or the reference.
#[derive(Clone, Debug)]
pub struct ReadyCase {
    pub record: CaseRecord,
    /// An index into the suite's groups.
    pub group: usize,
    pub invocation: Invocation,
    pub expected: Expected,
}

impl ReadyCase {
    /// The whole of the right output, or nothing where no one output is the right one.
    pub fn answer(&self) -> &[u8] {
        self.expected.answer().map_or(&[], |answer| answer)
    }
}

impl Prepared {
    pub(super) fn without_cases(executor: &Arc<Executor>, problem: Problem) -> Self {
        executor.protect_folder_of(&problem.path);
        Self { problem, cases: Vec::new(), executor: executor.clone(), tools: Mutex::default() }
    }

    /// Builds a program for this problem, with other flags than the problem's if they are given.
    pub(super) fn build(
        &self,
        program: &Program,
        flags: Option<&[String]>,
    ) -> Result<Built, JudgeError> {
        let own_flags = flags_for(&self.problem, program.language);
        let recipe = recipe(&self.problem, program, flags.unwrap_or(&own_flags));
        Ok(self.executor.toolchains.build(&recipe, &[])?)
    }

    /// One of the problem's own programs, built once however often it is asked for.
    pub(super) fn tool(&self, tool: &Tool) -> Result<Arc<Build>, JudgeError> {
        let slot = {
            let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
            tools.entry(tool.path.clone()).or_default().clone()
        };
        slot.get_or_init(|| self.build_tool(tool)).clone()
    }

    pub(super) fn execute_tool(
        &self,
        tool: &Tool,
        invocation: &Invocation,
    ) -> Result<Execution, JudgeError> {
        let build = self.tool(tool)?;
        let plan = Plan::new(&build, self.problem.tool_limits(), invocation);
        Ok(self.executor.execute_cached(&plan)?.execution)
    }

    fn build_tool(&self, tool: &Tool) -> Result<Arc<Build>, JudgeError> {
        let problem = &self.problem;
        let program =
            program_of(problem, &tool.files).map_err(|why| InputError::in_file(&tool.path, why))?;
        let unbuilt =
            |error| JudgeError::Machine(format!("cannot build {}: {error}", tool.path.display()));
        let mut built = self.build(&program, None).map_err(unbuilt)?;
        // Flags meant to be strict with students must not lock out a library such as testlib.
        if built.build.is_none() && problem.build.flags.contains_key(&program.language) {
            built =
                self.build(&program, Some(&default_flags(program.language))).map_err(unbuilt)?;
        }
        let messages = text::shortened(built.messages.trim_end(), 4000);
        built.build.ok_or_else(|| {
            InputError::in_file(&tool.path, format!("does not build\n{messages}")).into()
        })
    }
}

/// Sources made ready under the problem's rules for repair.
pub fn program_of(problem: &Problem, files: &[SourceFile]) -> Result<Program, String> {
    source::prepare(
        files,
        &Repair { enabled: problem.build.repair, encoding: problem.build.encoding },
    )
}

pub fn flags_for(problem: &Problem, language: Language) -> Vec<String> {
    problem.build.flags.get(&language).cloned().unwrap_or_else(|| default_flags(language))
}

pub fn recipe<'a>(problem: &'a Problem, program: &'a Program, flags: &'a [String]) -> Recipe<'a> {
    Recipe { program, flags, rand: problem.build.rand, limits: &problem.limits }
}
