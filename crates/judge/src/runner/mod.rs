//! One build, judged case by case.

mod execute;
mod judged;
mod rule;

pub use judged::Judged;

use super::commands::SharedResults;
use super::error::JudgeError;
use super::memory_check;
use super::prepared::{Prepared, ReadyCase};
use super::records::Records;
use super::second_run::EarlierTimings;
use super::unit_tests::SharedRuns;
use super::verdict::Ruling;
use crate::problem::Tool;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Execution, Limits, SourceFile};
use seedjudge_lang::toolchain::{Build, Variant};
use std::sync::Arc;

pub struct Runner<'a> {
    pub prepared: &'a Prepared,
    pub build: Arc<Build>,
    pub records: Records<'a>,
    /// As they were handed in, which is how a command gets them.
    pub files: Option<&'a [SourceFile]>,
    has_second_runs: bool,
    timings: EarlierTimings,
    tests: SharedRuns,
    results: SharedResults,
}

impl<'a> Runner<'a> {
    pub fn new(prepared: &'a Prepared, build: Arc<Build>) -> Self {
        let (executor, limits) = (&prepared.executor, prepared.problem.limits);
        let key = Key::of("executions", (build.key, limits, executor.sandbox.isolation()));
        let records = Records::load(&executor.cache, key);
        Self {
            prepared,
            build,
            records,
            has_second_runs: true,
            timings: EarlierTimings::default(),
            files: None,
            tests: SharedRuns::default(),
            results: SharedResults::default(),
        }
    }

    pub fn with_files(self, files: &'a [SourceFile]) -> Self {
        Self { files: Some(files), ..self }
    }

    /// A timeout stands at once. It may be the machine's doing, so no execution is stored for a
    /// grading to find.
    pub fn without_second_runs(self) -> Self {
        Self { has_second_runs: false, ..self }
    }

    /// For the reference or a known mistake.
    pub fn of_tool(prepared: &'a Prepared, tool: &'a Tool) -> Result<Self, JudgeError> {
        Ok(Self::new(prepared, prepared.tool(tool)?).with_files(&tool.files))
    }

    /// A failure is tried again in the case's other forms, and the first pass counts.
    pub fn judge(&self, case: &ReadyCase) -> Result<Judged, JudgeError> {
        // It asks nothing of the program. A grading puts in what the student's tests come to.
        if case.mistake.is_some() {
            return Ok(Judged::without_execution(Ruling::ACCEPTED));
        }
        if let Some(result) = &case.command {
            return self.results.judge(self, case, result);
        }
        let mut first = self.judge_form(case)?;
        if first.ruling.is_accepted() {
            return Ok(first);
        }
        for (form, retry) in &case.retries {
            let again = self.judge_form(retry)?;
            if again.ruling.is_accepted() {
                return Ok(Judged { passed_as: Some(*form), ..again });
            }
            first.from_cache &= again.from_cache;
        }
        Ok(first)
    }

    /// Runs the case, unless that was done before, and derives the verdict.
    fn judge_form(&self, case: &ReadyCase) -> Result<Judged, JudgeError> {
        let build = match self.prepared.build_for(&self.build, &case.invocation, Variant::Plain)? {
            Ok(build) => build,
            Err(ruling) => return Ok(Judged::without_execution(ruling)),
        };
        let probe = case.invocation.probe.map(|number| &self.prepared.problem.suite.probes[number]);
        if let Some(probe) = probe
            && let Some(suite) = probe.suite()
        {
            let judged = self.tests.judge(self, &build, case, (probe, suite))?;
            let ruling = memory_check::after(judged.ruling, self.prepared, &self.build, case)?;
            return Ok(Judged { ruling, ..judged });
        }
        let (facts, unstored) = self.facts(&build, case)?;
        let refusal =
            facts.execution.forbidden.filter(|it| build.is_to_blame(*it, &facts.execution.stderr));
        let ruling = self.rule(case, &facts)?.after(refusal);
        self.take_note(&facts, unstored, &[ruling.verdict])?;
        let ruling = memory_check::after(ruling, self.prepared, &self.build, case)?;
        // An interactor takes the output, and what it made of that is all that we have.
        let output_key = match facts.interactor {
            Some(_) => Key::of("dialogue", (&ruling.reason, &ruling.judge_message)),
            None if ruling.difference.is_none()
                && (!case.expected.is_plain() || case.invocation.probe.is_some()) =>
            {
                Key::of("reason", &ruling.reason)
            }
            None => Key::of_bytes(&facts.execution.stdout),
        };
        Ok(Judged::of(ruling, facts.execution, output_key, unstored.is_none()))
    }

    /// One execution within these limits, which is neither cached nor given a second chance.
    pub fn try_once(
        &self,
        case: &ReadyCase,
        limits: Limits,
    ) -> Result<(Ruling, Execution), JudgeError> {
        let build = match self.prepared.build_for(&self.build, &case.invocation, Variant::Plain)? {
            Ok(build) => build,
            Err(ruling) => return Ok((ruling, Execution::default())),
        };
        let facts = self.execute(&build, case, limits, false)?;
        Ok((self.rule(case, &facts)?, facts.execution))
    }
}

/// The reference or a known mistake, on one case. Nothing where that goes wrong.
pub fn judge_tool(prepared: &Prepared, tool: &Tool, case: &ReadyCase) -> Option<Judged> {
    let runner = Runner::of_tool(prepared, tool).ok()?;
    let judged = runner.judge(case).ok()?;
    runner.records.save();
    Some(judged)
}
