//! A submission's unit tests run together, and each case takes its own part of that run.

use super::outcomes::{TestRun, outcomes};
use super::ruling::ruling;
use crate::error::JudgeError;
use crate::prepared::{Prepared, ReadyCase};
use crate::runner::{Judged, Runner};
use crate::verdict::Ruling;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Execution, Invocation};
use seedjudge_lang::harness::Probe;
use seedjudge_lang::toolchain::Build;
use seedjudge_lang::unit_tests::TestSuite;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

/// The tests that have run so far, by the number of each one's probe.
#[derive(Default)]
pub struct SharedRuns(Mutex<HashMap<usize, Judged>>);

impl SharedRuns {
    /// Starts processes until one has run the case's test. `build` is the runner of its suite.
    pub fn judge(
        &self,
        runner: &Runner,
        build: &Build,
        case: &ReadyCase,
        (probe, suite): (&Probe, &TestSuite),
    ) -> Result<Judged, JudgeError> {
        let problem = &runner.prepared.problem;
        let is_shared = seedjudge_lang::of(suite.language).shares_a_process(suite)
            && !problem.suite.groups[case.group].memory_check;
        if !is_shared {
            return Ok(run(runner, build, case, suite, &[probe])?.swap_remove(0).1);
        }
        let mut ended = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut from_cache = true;
        while !ended.contains_key(&probe.number) {
            let is_waiting = |it: &&Probe| it.set == probe.set && !ended.contains_key(&it.number);
            let waiting: Vec<_> = problem.suite.probes.iter().filter(is_waiting).collect();
            let results = run(runner, build, case, suite, &waiting)?;
            from_cache &= results[0].1.from_cache;
            ended.extend(results);
        }
        Ok(Judged { from_cache, ..ended[&probe.number].clone() })
    }
}

/// One process, which ends at least one of these tests.
fn run(
    runner: &Runner,
    build: &Build,
    case: &ReadyCase,
    suite: &TestSuite,
    probes: &[&Probe],
) -> Result<Vec<(usize, Judged)>, JudgeError> {
    let numbered = probes.iter().filter_map(|probe| Some((&*probe.test()?.id, probe.number)));
    let ids: Vec<_> = numbered.clone().map(|(id, _)| id).collect();
    let numbers: HashMap<_, _> = numbered.collect();
    let invocation = Invocation { probe: Some(probes[0].number), ..case.invocation.clone() };
    let together = ReadyCase { invocation, tests: Some(ids.join("\n")), ..case.clone() };
    let (facts, unstored) = runner.facts(build, &together)?;
    let judge = |run: TestRun| {
        let number = numbers[run.id];
        let (ruling, execution) = rule(runner.prepared, case, suite, run);
        let ruling = ruling.after(
            facts.execution.forbidden.filter(|it| build.is_to_blame(*it, &execution.stderr)),
        );
        let output_key = Key::of("reason", &ruling.reason);
        (number, Judged::of(ruling, execution, output_key, unstored.is_none()))
    };
    let results: Vec<_> =
        outcomes(&facts.execution, &ids, &suite.listed).into_iter().map(judge).collect();
    let verdicts: Vec<_> = results.iter().map(|(_, judged)| judged.ruling.verdict).collect();
    runner.take_note(&facts, unstored, &verdicts)?;
    Ok(results)
}

/// For an execution of the case's test alone.
pub fn ruling_on_one(
    prepared: &Prepared,
    case: &ReadyCase,
    suite: &TestSuite,
    execution: &Execution,
) -> Ruling {
    let id = case.tests.as_deref().unwrap_or_default();
    rule(prepared, case, suite, outcomes(execution, &[id], &suite.listed).swap_remove(0)).0
}

fn rule(
    prepared: &Prepared,
    case: &ReadyCase,
    suite: &TestSuite,
    TestRun { outcome, mut execution, .. }: TestRun,
) -> (Ruling, Execution) {
    let problem = &prepared.problem;
    let ruling = ruling(&outcome, &mut execution, &problem.limits, suite.is_proven);
    (ruling.counted_in(&problem.suite.groups[case.group]), execution)
}
