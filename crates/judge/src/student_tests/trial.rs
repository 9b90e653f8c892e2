//! Running one student's tests with each of the teacher's programs.

use super::fault::{Failing, Fault, MOST_TESTS, Place};
use super::programs::look_alikes;
use crate::error::JudgeError;
use crate::plan::Plan;
use crate::prepared::Prepared;
use crate::records::{Facts, Records};
use crate::second_run::is_repeatable;
use crate::unit_tests::{Outcome, TestRun, outcomes, unfit_id};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, Execution, Invocation, Limit, Program, SourceFile};
use seedjudge_lang::diagnose::errors::complaint;
use seedjudge_lang::toolchain::{Build, BuildPlan, Built};
use seedjudge_lang::unit_tests::{Event, TestSuite, UnitTest};
use seedjudge_sandbox::Job;
use std::collections::BTreeSet;

/// The tests must pass a right program this often, and fail a mistake this often. Whatever the
/// odds of tests that fail by chance, both then happen at most one time in 64.
const LOOKS: usize = 3;

struct Trial<'a> {
    prepared: &'a Prepared,
    suite: &'a TestSuite,
    records: Records<'a>,
    tests: Vec<UnitTest>,
}

/// Which run it is. Each is made and stored apart from the others.
#[derive(Clone, Copy)]
enum Look {
    AtRight(usize),
    AtMistake(usize),
}

/// Whether the tests catch each of these mistakes. `again` sets stored runs aside.
pub fn catches(
    prepared: &Prepared,
    suite: &TestSuite,
    mistakes: &[usize],
    again: bool,
) -> Result<Vec<bool>, Fault> {
    let (executor, programs) = (&prepared.executor, look_alikes(&prepared.problem)?);
    let file = Key::of_files(suite.files.iter().map(SourceFile::named_bytes));
    let key = Key::of("student tests", (file, executor.sandbox.isolation()));
    let records = Records::load(&executor.cache, key);
    if again {
        records.forget();
    }
    let mut trial = Trial { prepared, suite, records, tests: Vec::new() };
    let caught = trial.prove(&programs.reference, &programs.twin).and_then(|()| {
        mistakes.iter().map(|&index| trial.catches(&programs.mistakes[index])).collect()
    });
    // The teacher may go on to install what was missing.
    if !matches!(caught, Err(Fault::InDoubt | Fault::Machine(_))) {
        trial.records.save();
    }
    caught
}

impl Trial<'_> {
    /// Lists the tests, and has them pass right programs.
    fn prove(&mut self, reference: &Program, twin: &Program) -> Result<(), Fault> {
        let right_build = |trial: &Self, program: &Program| {
            let Built { build, messages, .. } = trial.build(program)?;
            let place = || Place::of(trial.suite, None, &complaint(program.language, &messages));
            build.ok_or_else(|| Fault::NotBuilt(place()))
        };
        let build = right_build(self, reference)?;
        self.tests = self.list(&build)?;
        let runs = self.run_until_failure(&build, Look::AtRight(0))?;
        if let Some((place, how)) = self.first_failure(&runs) {
            return Err(Fault::Fails(place, how));
        }
        if !runs.iter().any(|run| matches!(run.outcome, Outcome::Passed)) {
            return Err(Fault::NoTest);
        }
        let build = right_build(self, twin)?;
        for look in 1..LOOKS {
            let runs = self.run_until_failure(&build, Look::AtRight(look))?;
            if let Some((place, _)) = self.first_failure(&runs) {
                return Err(Fault::Unsteady(place));
            }
        }
        Ok(())
    }

    fn catches(&self, mistake: &Program) -> Result<bool, Fault> {
        // To name a helper that only the reference has is to test nothing.
        let Some(build) = self.build(mistake)?.build else { return Ok(false) };
        for look in 0..LOOKS {
            if !self.run_until_failure(&build, Look::AtMistake(look))?.iter().any(is_a_catch) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Without a build only where the tests are to blame.
    fn build(&self, program: &Program) -> Result<Built, Fault> {
        let strict = self.prepared.build_plan(program);
        // The teacher's programs need not keep to flags that are meant for students.
        for plan in [strict, BuildPlan { flags: &strict.language.flags, ..strict }] {
            if self.prepared.build(plan)?.build.is_some() {
                return Ok(self.prepared.executor.toolchains.build_runner(plan, self.suite)?);
            }
        }
        let cause = "the reference or a mistake does not build without its comments";
        Err(JudgeError::Machine(cause.into()).into())
    }

    fn list(&self, build: &Build) -> Result<Vec<UnitTest>, Fault> {
        let (run, mut tests) = (self.execute(build, "", Look::AtRight(0))?, Vec::new());
        for report in run.steps.iter().filter_map(|step| step.report.as_deref()) {
            match serde_json::from_str(report) {
                Ok(Event::Listed { tests: more }) => tests.extend(more),
                Ok(Event::Done) if tests.is_empty() => return Err(Fault::NoTest),
                Ok(Event::Done) if tests.len() > MOST_TESTS => return Err(Fault::TooMany),
                Ok(Event::Done) if unfit_id(&tests).is_some() => return Err(Fault::InDoubt),
                Ok(Event::Done) => {
                    seedjudge_lang::of(self.suite.language).describe_tests(self.suite, &mut tests);
                    return Ok(tests);
                }
                Ok(Event::NotLoaded(failure)) => {
                    return Err(Fault::NotLoaded(Place::of(self.suite, None, &failure.details)));
                }
                Ok(Event::Unbuilt { .. }) => {
                    return Err(Fault::NotBuilt(Place::of(self.suite, None, "")));
                }
                Ok(Event::CannotRun { .. } | Event::Forged { .. }) | Err(_) => {
                    return Err(Fault::InDoubt);
                }
                Ok(_) => {}
            }
        }
        Err(Fault::NotLoaded(Place::of(self.suite, None, "")))
    }

    /// No process starts after a failure, since each further test may hang too.
    fn run_until_failure(&self, build: &Build, look: Look) -> Result<Vec<TestRun<'_>>, Fault> {
        let shares = seedjudge_lang::of(self.suite.language).shares_a_process(self.suite);
        let listed: BTreeSet<_> = self.tests.iter().map(|test| test.id.clone()).collect();
        let mut waiting: Vec<_> = self.tests.iter().map(|test| &*test.id).collect();
        let mut ended = Vec::new();
        let settles = if matches!(look, Look::AtRight(_)) { has_failed } else { is_a_catch };
        while !waiting.is_empty() && !ended.iter().any(settles) {
            let chosen = if shares { waiting.clone() } else { waiting[..1].to_vec() };
            for run in outcomes(&self.execute(build, &chosen.join("\n"), look)?, &chosen, &listed) {
                if matches!(run.outcome, Outcome::InDoubt(_)) {
                    return Err(Fault::InDoubt);
                }
                waiting.retain(|id| *id != run.id);
                ended.push(run);
            }
        }
        Ok(ended)
    }

    /// Only one is named, since the choice of those that fail could spell out the program.
    fn first_failure(&self, runs: &[TestRun]) -> Option<(Place, Failing)> {
        runs.iter().find_map(|run| {
            let (how, said) = match &run.outcome {
                Outcome::Unbuilt(_) => (Failing::DoesNotBuild, ""),
                Outcome::Failed { failure, .. } if failure.lacks_name => {
                    (Failing::DoesNotBuild, &*failure.details)
                }
                Outcome::Failed { failure, .. } | Outcome::NotLoaded(failure) => {
                    (Failing::Fails, &*failure.details)
                }
                _ if is_timeout(run.execution.end) => (Failing::RunsOutOfTime, ""),
                _ if has_failed(run) => (Failing::Fails, ""),
                _ => return None,
            };
            let test = self.tests.iter().find(|test| test.id == run.id);
            Some((Place::of(self.suite, test, said), how))
        })
    }

    fn execute(&self, build: &Build, tests: &str, look: Look) -> Result<Execution, Fault> {
        let invocation = Invocation { probe: Some(0), ..Invocation::default() };
        let plan = Plan::new(build, self.prepared.problem.limits, &invocation);
        let plan = Plan { tests: Some(tests), ..plan };
        let (Look::AtRight(number) | Look::AtMistake(number)) = look;
        let key = Key::of("look", (plan.key(), number));
        if let Some(facts) = self.records.recall(key) {
            return Ok(facts.execution);
        }
        let sandbox = &self.prepared.executor.sandbox;
        let run = |alone| sandbox.run(&Job { alone, ..plan.job() }, &[]).map(|it| it.execution);
        let mut execution = run(false)?;
        // A busy machine must neither fail a right program nor catch a mistake.
        let is_in_doubt = match look {
            Look::AtRight(_) => is_timeout(execution.end),
            Look::AtMistake(_) => number + 1 == LOOKS && !is_repeatable(execution.end),
        };
        if is_in_doubt {
            execution = run(true)?;
        }
        // What it printed is never shown, and may be the teacher's program.
        (execution.stdout, execution.stderr) = Default::default();
        let facts = Facts { execution, interactor: None };
        if is_repeatable(facts.execution.end) {
            self.records.add(key, &facts);
        }
        Ok(facts.execution)
    }
}

fn has_failed(run: &TestRun) -> bool {
    matches!(
        run.outcome,
        Outcome::Failed { .. } | Outcome::NotLoaded(_) | Outcome::Interrupted { .. }
    )
}

fn is_a_catch(run: &TestRun) -> bool {
    match &run.outcome {
        Outcome::Failed { failure, .. } | Outcome::NotLoaded(failure) => !failure.lacks_name,
        _ => has_failed(run),
    }
}

fn is_timeout(end: End) -> bool {
    matches!(end, End::Exceeded(Limit::Cpu | Limit::Wall))
}
