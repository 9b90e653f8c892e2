//! One build, judged case by case.

use super::checker::{self, ICPC_ACCEPTED, ICPC_REJECTED, icpc_invocation, icpc_ruling};
use super::commands::SharedResults;
use super::error::JudgeError;
use super::expectation;
use super::prepared::{Prepared, ReadyCase};
use super::records::{Facts, Records};
use super::second_run::{Doubt, EarlierTimings, is_repeatable};
use super::unit_tests::{SharedRuns, ruling_on_one};
use super::verdict::Ruling;
use super::{memory_check, probe};
use crate::problem::{Form, Judging, Tool};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, Execution, Limits, SourceFile, Verdict};
use seedjudge_lang::toolchain::{Build, Variant};
use seedjudge_sandbox::{Budget, Interference, Job, cramping_ulimit};
use std::sync::Arc;
use std::time::Duration;

/// Of a program that was stopped, only the start of the output is of any use.
const STOPPED_OUTPUT_BYTES: usize = 64 << 10;

/// One case of one submission.
#[derive(Clone, Debug)]
pub struct Judged {
    pub ruling: Ruling,
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// A hash of the output, which outlives the output itself.
    pub output_key: Key,
    /// A grading drops this for all but the first few failures.
    pub execution: Option<Box<Execution>>,
    /// The retry that it passed on, if it needed one.
    pub passed_as: Option<Form>,
    pub from_cache: bool,
}

impl Judged {
    pub fn of(ruling: Ruling, execution: Execution, output_key: Key, from_cache: bool) -> Self {
        let Execution { end, cpu, wall, memory_kib, .. } = execution;
        let (execution, passed_as) = (Some(Box::new(execution)), None);
        Self { ruling, end, cpu, wall, memory_kib, output_key, execution, passed_as, from_cache }
    }

    /// For a case that had nothing to run.
    pub fn without_execution(ruling: Ruling) -> Self {
        Self {
            output_key: Key::of_bytes(b""),
            ruling,
            end: End::Exited(0),
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory_kib: 0,
            execution: None,
            passed_as: None,
            from_cache: true,
        }
    }
}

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
        self.take_note(&facts, unstored, ruling.verdict)?;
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

    /// From the cache, or else from a new execution, which comes with the key to store it under.
    pub(super) fn facts(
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

    /// Stores a new execution, unless the machine may have had a hand in its verdict.
    pub(super) fn take_note(
        &self,
        facts: &Facts,
        unstored: Option<Key>,
        verdict: Verdict,
    ) -> Result<(), JudgeError> {
        let limits = &self.prepared.problem.limits;
        self.timings.note(&facts.execution, limits);
        let Some(key) = unstored else { return Ok(()) };
        if verdict == Verdict::RuntimeError
            && let Some(option) = cramping_ulimit(&Budget::for_program(limits))
        {
            return Err(JudgeError::Machine(Interference::Ulimit(option).to_string()));
        }
        if self.has_second_runs
            && verdict != Verdict::JudgeError
            && is_repeatable(facts.execution.end)
        {
            self.records.add(key, facts);
        }
        Ok(())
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

    /// The ruling on an execution that was made in some other way.
    pub fn rule_on(
        &self,
        case: &ReadyCase,
        mut execution: Execution,
    ) -> Result<(Ruling, Execution), JudgeError> {
        case.expected.drop_prompts(&mut execution);
        let facts = Facts { execution, interactor: None };
        Ok((self.rule(case, &facts)?, facts.execution))
    }

    fn rule(&self, case: &ReadyCase, facts: &Facts) -> Result<Ruling, JudgeError> {
        Ok(probe::unless_doubted(self.rule_as_seen(case, facts)?, &facts.execution))
    }

    fn rule_as_seen(&self, case: &ReadyCase, facts: &Facts) -> Result<Ruling, JudgeError> {
        let (problem, execution) = (&self.prepared.problem, &facts.execution);
        let (expected, comparison) = (&case.expected, self.prepared.comparison(case));
        if let (Some(number), Some(origin)) = (case.invocation.probe, &self.build.origin) {
            let probe = &problem.suite.probes[number];
            if let Some(suite) = probe.suite() {
                return Ok(ruling_on_one(self.prepared, case, suite, execution));
            }
            if let Some(ruling) = probe::ruling(probe, origin, expected, comparison, execution) {
                return Ok(ruling);
            }
        }
        if let Some(ruling) = expectation::of_crash(expected.exit, &self.build, execution) {
            return Ok(ruling);
        }
        let ended_badly = expectation::of_end(expected.exit, execution.end, &problem.limits);
        let on_stdout = match (&problem.answers.judging, &facts.interactor, ended_badly) {
            (Judging::Interactor(tool), Some((executed, ended_first)), ended_badly) => {
                let end = executed.execution.end;
                let overrules = (end == ICPC_REJECTED && *ended_first)
                    || ![ICPC_ACCEPTED, ICPC_REJECTED].contains(&end);
                match ended_badly {
                    Some(ruling) if !overrules => ruling,
                    _ => icpc_ruling(problem, tool, executed),
                }
            }
            (Judging::Checker(..), _, Some(ruling)) => ruling,
            (Judging::Checker(tool, protocol), _, None) if expected.answer().is_some() => {
                checker::ask(self.prepared, tool, *protocol, case, &execution.stdout)?
            }
            _ => expectation::by_comparison(expected, comparison, execution, &problem.limits),
        };
        Ok(expectation::with_side_effects(on_stdout, expected, comparison, execution))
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

    fn execute(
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

/// The reference or a known mistake, on one case. Nothing where that goes wrong.
pub fn judge_tool(prepared: &Prepared, tool: &Tool, case: &ReadyCase) -> Option<Judged> {
    let runner = Runner::of_tool(prepared, tool).ok()?;
    let judged = runner.judge(case).ok()?;
    runner.records.save();
    Some(judged)
}
