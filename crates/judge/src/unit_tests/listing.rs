//! Asking the framework which tests there are, and proving them with the reference.

use super::cases::put_tests;
use super::outcomes::{Outcome, outcomes};
use super::ruling::{ruling, told};
use super::starter::take_out_hidden_tests;
use crate::commands::list_results;
use crate::complaint::{failure_of, one_line};
use crate::error::JudgeError;
use crate::executor::Executor;
use crate::listed_cases::{Unlisted, list_each};
use crate::plan::Plan;
use crate::prepared::{Prepared, program_of};
use crate::problem::{Case, Problem};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Execution, InputError, Limits, Program};
use seedjudge_lang::harness::blame::first_error;
use seedjudge_lang::toolchain::{Build, Variant};
use seedjudge_lang::unit_tests::{Event, TestSuite, UnitTest};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub tests: Vec<UnitTest>,
    /// The ids of those that a condition of the teacher's skips.
    pub skipped: BTreeSet<String>,
    pub is_proven: bool,
    /// In a stored list, the name that the tests' folder had. Ids may hold it.
    #[serde(default)]
    pub folder: String,
}

impl Listing {
    /// Gives the cases that this suite has, with their names and weights.
    pub fn of(suite: &TestSuite) -> Self {
        let mut skipped = suite.listed.clone();
        suite.tests.iter().for_each(|test| drop(skipped.take(&test.id)));
        let without_case = |id: &String| UnitTest { id: id.clone(), ..UnitTest::default() };
        let tests = suite.tests.iter().cloned().chain(skipped.iter().map(without_case)).collect();
        Self { tests, skipped, is_proven: suite.is_proven, folder: suite.folder.clone() }
    }
}

/// The program that the tests are listed with.
#[derive(Clone, Copy, PartialEq, Serialize)]
enum StandIn {
    Reference,
    Nothing,
    Starter,
}

/// The problem with a case for each unit test and result. One that has those already is left as it is.
pub fn list_tests(executor: &Arc<Executor>, mut problem: Problem) -> Result<Problem, JudgeError> {
    if first_unlisted(&problem).is_some() {
        problem = list_each(executor, problem, first_unlisted, list, put_tests)?;
        take_out_hidden_tests(&mut problem);
    }
    list_results(executor, problem)
}

fn list(prepared: &Prepared, case: &Case, suite: &TestSuite) -> Result<Listing, JudgeError> {
    if let Some(stored) = &prepared.problem.suite.groups[case.group].test_list {
        return Ok(stored.clone());
    }
    let mut listing = Lister { prepared, case, suite }.list()?;
    seedjudge_lang::of(suite.language).describe_tests(suite, &mut listing.tests);
    Ok(listing)
}

fn first_unlisted(problem: &Problem) -> Option<Unlisted<TestSuite>> {
    problem.suite.cases.iter().enumerate().find_map(|(at, case)| {
        let suite = problem.suite.probes[case.invocation.probe?].suite()?;
        suite.tests.is_empty().then(|| (at, suite.clone()))
    })
}

/// A runner is given the ids as lines, and gives one result for each.
pub fn unfit_id(tests: &[UnitTest]) -> Option<&str> {
    let mut seen = BTreeSet::new();
    let mut ids = tests.iter().map(|test| &*test.id);
    ids.find(|id| id.is_empty() || id.contains('\n') || !seen.insert(*id))
}

struct Lister<'a> {
    prepared: &'a Prepared,
    /// The one that stands for all the tests.
    case: &'a Case,
    suite: &'a TestSuite,
}

impl Lister<'_> {
    fn list(&self) -> Result<Listing, JudgeError> {
        let (prepared, problem) = (self.prepared, &self.prepared.problem);
        prepared
            .executor
            .sandbox
            .check_allowance(problem.limits.processes, &problem.build.programs)?;
        if let Some(reference) = problem.answers.reference_program() {
            let solution = prepared.tool(reference)?;
            if solution.origin.as_ref().is_some_and(|it| self.suite.suits(it.program.language)) {
                let built = prepared.build_for(&solution, &self.case.invocation, Variant::Plain)?;
                let build = built.map_err(|ruling| {
                    self.fault(format!("with the reference, {}", ruling.reason.unwrap_or_default()))
                })?;
                return self.list_with(&build, StandIn::Reference);
            }
        }
        let fault = match self.build_and_list(&Program::new(self.suite.language), StandIn::Nothing)
        {
            Err(JudgeError::Problem(fault)) => fault,
            listed => return listed,
        };
        if let Ok(starter) = program_of(problem, &problem.starter)
            && self.suite.suits(starter.language)
            && let Ok(listing) = self.build_and_list(&starter, StandIn::Starter)
        {
            return Ok(listing);
        }
        let tests = seedjudge_lang::of(self.suite.language).list_from_source(self.suite);
        if tests.is_empty() {
            let hint =
                "correct the tests, or add reference = \"FILE\" if they need a solution to load";
            return Err(fault.with_hint(hint).into());
        }
        Ok(Listing { tests, ..Listing::default() })
    }

    fn build_and_list(&self, program: &Program, stand_in: StandIn) -> Result<Listing, JudgeError> {
        let plan = self.prepared.build_plan(program);
        let built = self.prepared.executor.toolchains.build_runner(plan, self.suite)?;
        let Some(build) = built.build else {
            let why = first_error(program.language, &built.messages);
            return Err(self.fault(format!("the tests do not build: {why}")).into());
        };
        self.list_with(&build, stand_in)
    }

    fn list_with(&self, build: &Build, stand_in: StandIn) -> Result<Listing, JudgeError> {
        let (executor, problem) = (&self.prepared.executor, &self.prepared.problem);
        let key = (build.key, stand_in, problem.limits, executor.sandbox.isolation());
        let key = Key::of("listing", key);
        if let Some(listing) = executor.cache.get(key) {
            return Ok(listing);
        }
        let tests = self.listed_by(&self.execute(build, "", problem.tool_limits())?)?;
        let is_proven = stand_in == StandIn::Reference;
        let mut listing = Listing { tests, is_proven, ..Listing::default() };
        // A test may skip what a starter leaves undone.
        if stand_in != StandIn::Starter {
            listing.skipped = self.try_all(build, &listing)?;
        }
        executor.cache.put(key, &listing);
        Ok(listing)
    }

    fn listed_by(&self, run: &Execution) -> Result<Vec<UnitTest>, InputError> {
        let mut all = Vec::new();
        for report in run.steps.iter().filter_map(|step| step.report.as_deref()) {
            let cause = match serde_json::from_str(report) {
                Ok(Event::Listed { tests }) => {
                    all.extend(tests);
                    continue;
                }
                Ok(Event::Done) if all.is_empty() => "the framework finds no test".to_owned(),
                Ok(Event::Done) => match unfit_id(&all) {
                    Some(id) => format!("the test `{}` cannot be told from others", one_line(id)),
                    None => return Ok(all),
                },
                Ok(Event::NotLoaded(failure)) => format!("the tests do not load{}", told(&failure)),
                Ok(Event::CannotRun { why } | Event::Forged { why } | Event::Unbuilt { why }) => {
                    format!("the tests cannot run: {}", one_line(&why))
                }
                Ok(_) => continue,
                Err(error) => format!("the tests' runner cannot be understood: {error}"),
            };
            return Err(self.fault(cause));
        }
        let failure = failure_of(run, &self.prepared.problem.tool_limits());
        Err(self.fault(format!("the tests do not load: their process {failure}")))
    }

    /// Returns the ids of those that are skipped. A reference must pass all others.
    fn try_all(&self, build: &Build, listing: &Listing) -> Result<BTreeSet<String>, JudgeError> {
        let problem = &self.prepared.problem;
        let limits = if listing.is_proven { problem.tool_limits() } else { problem.limits };
        let shares = seedjudge_lang::of(self.suite.language).shares_a_process(self.suite);
        let listed: BTreeSet<_> = listing.tests.iter().map(|test| test.id.clone()).collect();
        let mut waiting: Vec<_> = listing.tests.iter().map(|test| &*test.id).collect();
        let mut skipped = BTreeSet::new();
        while !waiting.is_empty() {
            let chosen = if shares { waiting.clone() } else { waiting[..1].to_vec() };
            let run = self.execute(build, &chosen.join("\n"), limits)?;
            for mut run in outcomes(&run, &chosen, &listed) {
                waiting.retain(|id| *id != run.id);
                if matches!(run.outcome, Outcome::Skipped { by_student: false, .. }) {
                    skipped.insert(run.id.to_owned());
                    continue;
                }
                let ruling = ruling(&run.outcome, &mut run.execution, &limits, true);
                if listing.is_proven && !ruling.is_accepted() {
                    let test = listing.tests.iter().find(|test| test.id == run.id);
                    let name = one_line(test.map_or(run.id, |test| &test.name));
                    let reason = ruling.reason.unwrap_or_default();
                    let fault = self.fault(format!("with the reference, {reason} (`{name}`)"));
                    return Err(fault.with_hint("correct the test, or the reference").into());
                }
            }
        }
        Ok(skipped)
    }

    fn execute(&self, build: &Build, tests: &str, limits: Limits) -> Result<Execution, JudgeError> {
        let plan = Plan { tests: Some(tests), ..Plan::new(build, limits, &self.case.invocation) };
        Ok(self.prepared.executor.execute(&plan)?.execution)
    }

    fn fault(&self, cause: String) -> InputError {
        self.prepared.problem.error_about(self.case, cause)
    }
}
