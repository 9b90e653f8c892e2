//! The facts of a case: from the cache, or from an execution that the machine had no hand in.

use super::Runner;
use crate::checker::{self, icpc_invocation};
use crate::error::JudgeError;
use crate::prepared::ReadyCase;
use crate::records::Facts;
use crate::second_run::{Doubt, is_repeatable};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, Limits, Verdict};
use seedjudge_lang::toolchain::Build;
use seedjudge_sandbox::{Budget, Interference, Job, cramping_ulimit};

/// Of a program that was stopped, only the start of the output is of any use.
const STOPPED_OUTPUT_BYTES: usize = 64 << 10;

impl Runner<'_> {
    /// From the cache, or else from a new execution, which comes with the key to store it under.
    pub(crate) fn facts(
        &self,
        build: &Build,
        case: &ReadyCase,
    ) -> Result<(Facts, Option<Key>), JudgeError> {
        let key = self.key_of(build, case)?;
        let (mut facts, unstored) = match self.records.recall(key) {
            Some(mut facts) => {
                case.expected.drop_prompts(&mut facts.execution);
                (facts, None)
            }
            None => (self.execute_fairly(build, case)?, Some(key)),
        };
        facts.execution.end = build.end_of(&facts.execution);
        Ok((facts, unstored))
    }

    /// Stores a new execution, unless the machine may have had a hand in one of its verdicts.
    pub(crate) fn take_note(
        &self,
        facts: &Facts,
        unstored: Option<Key>,
        verdicts: &[Verdict],
    ) -> Result<(), JudgeError> {
        let limits = &self.prepared.problem.limits;
        self.timings.note(&facts.execution, limits);
        let Some(key) = unstored else { return Ok(()) };
        if verdicts.contains(&Verdict::JudgeError) {
            return Ok(());
        }
        if verdicts.contains(&Verdict::RuntimeError)
            && let Some(option) = cramping_ulimit(&Budget::for_program(limits))
        {
            return Err(JudgeError::Machine(Interference::Ulimit(option).to_string()));
        }
        if self.has_second_runs && is_repeatable(facts.execution.end) {
            self.records.add(key, facts);
        }
        Ok(())
    }

    /// A timeout that a busy machine could have caused gets a second run, alone.
    fn execute_fairly(&self, build: &Build, case: &ReadyCase) -> Result<Facts, JudgeError> {
        let limits = case.limits(self.prepared.problem.limits);
        let facts = self.execute(build, case, limits, false)?;
        if !self.has_second_runs {
            return Ok(facts);
        }
        match self.timings.doubt(&facts.execution, &limits) {
            Doubt::None => return Ok(facts),
            Doubt::RunAlone => {}
            Doubt::RunAloneIfItEnds(longer) => {
                if !self.timings.note(&self.execute(build, case, longer, false)?.execution, &limits)
                {
                    self.timings.note_overran_longer_limit();
                    return Ok(facts);
                }
            }
        }
        self.execute(build, case, limits, true)
            .inspect(|facts| self.timings.note_alone(&facts.execution))
    }

    pub(super) fn execute(
        &self,
        build: &Build,
        case: &ReadyCase,
        limits: Limits,
        alone: bool,
    ) -> Result<Facts, JudgeError> {
        let (problem, sandbox) = (&self.prepared.problem, &self.prepared.executor.sandbox);
        let job = Job { alone, ..case.plan(build, limits).job() };
        if let (Some(tool), None, None) = (problem.answers.interactor(), &case.tests, &case.command)
        {
            let (build, given) = (self.prepared.tool(tool)?, icpc_invocation(problem, case));
            let dialogue = sandbox.converse(&job, &checker::plan(problem, &build, &given).job())?;
            let interactor = Some((dialogue.interactor.into(), dialogue.interactor_ended_first));
            return Ok(Facts { execution: dialogue.submission.execution, interactor });
        }
        let mut execution = sandbox.run(&job, &case.invocation.input)?.execution;
        // What a command had printed by then may be results.
        if matches!(execution.end, End::Exceeded(_)) && case.command.is_none() {
            execution.stdout.truncate(STOPPED_OUTPUT_BYTES);
            execution.stdout.shrink_to_fit();
            execution.dialogue.iter_mut().for_each(|it| it.truncate(STOPPED_OUTPUT_BYTES));
        }
        case.expected.drop_prompts(&mut execution);
        Ok(Facts { execution, interactor: None })
    }

    fn key_of(&self, build: &Build, case: &ReadyCase) -> Result<Key, JudgeError> {
        let problem = &self.prepared.problem;
        let key = case.plan(build, case.limits(problem.limits)).key();
        let Some(tool) = problem.answers.interactor() else { return Ok(key) };
        let (build, given) = (self.prepared.tool(tool)?, icpc_invocation(problem, case));
        Ok(Key::of("dialogue", (key, checker::plan(problem, &build, &given).key())))
    }
}
