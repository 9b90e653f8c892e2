//! The reference's results as cases, in place of the one that stood for them all.

use super::outcomes::{SCORE_SLACK, WHOLE, outcomes};
use super::results::{self, Results, Status, TestResult};
use super::{Command, ResultsIn, memory_tools, program_as_handed_in};
use crate::error::JudgeError;
use crate::executor::Executor;
use crate::fixed_paths;
use crate::listed_cases::{Unlisted, list_each, put_cases, weigh};
use crate::plan::Plan;
use crate::prepared::Prepared;
use crate::problem::{Case, Problem};
use crate::unit_tests::Listing;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, InputError, Invocation, SourceFile, text};
use seedjudge_lang::unit_tests::UnitTest;
use std::sync::Arc;

/// The problem with a case for each result. One that has those already is left as it is.
pub fn list_results(executor: &Arc<Executor>, problem: Problem) -> Result<Problem, JudgeError> {
    list_each(executor, problem, first_unlisted, list, put_results)
}

fn first_unlisted(problem: &Problem) -> Option<Unlisted<Command>> {
    problem.suite.cases.iter().enumerate().find_map(|(at, case)| {
        let command = problem.suite.command_of(case)?;
        command.listing.is_none().then(|| (at, command.clone()))
    })
}

fn check_sandbox(prepared: &Prepared, case: &Case, command: &Command) -> Result<(), JudgeError> {
    let (problem, sandbox) = (&prepared.problem, &prepared.executor.sandbox);
    sandbox.check_commands()?;
    sandbox.check_private_folders(|| fixed_paths::first_use(problem))?;
    if !sandbox.isolation().layers.iter().any(|it| it == "namespaces")
        && let Some((place, tool)) = memory_tools::first_reader_of_proc(command)
    {
        let cause = format!(
            "{place} names {tool}, which needs /proc, and a command has that only in a \
             sandbox with user namespaces"
        );
        let error = problem.error_about(case, cause);
        return Err(error.with_hint("take it out, or grade on a machine that allows them").into());
    }
    if let Some(place) = memory_tools::first_leak_check(command) {
        let cause = format!("{place} turns on LeakSanitizer, which cannot work in the sandbox");
        let error = problem.error_about(case, cause);
        return Err(error.with_hint(memory_tools::LEAK_CHECK_REMEDY).into());
    }
    Ok(())
}

fn list(prepared: &Prepared, case: &Case, command: &Command) -> Result<Listing, JudgeError> {
    check_sandbox(prepared, case, command)?;
    let (problem, group) = (&prepared.problem, &prepared.problem.suite.groups[case.group]);
    let whole = UnitTest { id: WHOLE.into(), name: group.name.clone(), ..UnitTest::default() };
    let by_exit_status = Listing { tests: vec![whole], ..Listing::default() };
    let (None, Some(reference)) = (&group.test_list, problem.answers.reference_program()) else {
        return Ok(group.test_list.clone().unwrap_or(by_exit_status));
    };
    let fault = |cause: String| problem.error_about(case, format!("with the reference, {cause}"));
    let build = command.build(prepared, &reference.files).map_err(|it| fault(it.to_string()))?;
    let nothing = Invocation::default();
    let plan = Plan { command: Some(command), ..Plan::new(&build, command.limits, &nothing) };
    // Only a success is stored, since tests that draw random numbers may pass the next time.
    let executor = &prepared.executor;
    let key = Key::of("results", (plan.key(), &group.name, executor.sandbox.isolation()));
    if let Some(listing) = executor.cache.get(key) {
        return Ok(listing);
    }
    let execution = executor.execute(&plan)?.execution;
    let hint = match execution.end {
        End::Exceeded(_) => "a command's whole run must fit in [limits]: raise the limit there",
        _ => "check that `files` has all that the command needs, and that the reference passes",
    };
    let fault = |cause| fault(cause).with_hint(hint);
    let mut listing = match command.results {
        ResultsIn::ExitStatus => by_exit_status.clone(),
        _ => listing_of(&results::read(&command.results, &execution).map_err(fault)?),
    };
    if listing.tests.is_empty() && !listing.skipped.is_empty() {
        return Err(fault("every test is skipped".into()).into());
    }
    // A test that has no result brings out why there are none.
    if listing.tests.is_empty() {
        listing = by_exit_status;
    }
    let program = program_as_handed_in(problem, &reference.files);
    let outcomes = outcomes(command, &listing, &program, &execution).map_err(fault)?;
    let has_total = listing.tests.iter().any(|test| test.id == WHOLE);
    let deciding =
        listing.tests.iter().zip(outcomes).filter(|(it, _)| !has_total || it.id == WHOLE);
    for (test, outcome) in deciding {
        // A score for speed or size may be out of every program's reach.
        if !outcome.ruling.earns_something() {
            let reason = outcome.ruling.reason.unwrap_or_default();
            let more = match test.id == WHOLE {
                true => {
                    format!("\n{}", text::visible_lines(text::shortened(&outcome.details, 2000)))
                }
                false => format!(" (`{}`)", test.name),
            };
            return Err(fault(reason + more.trim_end()).into());
        }
    }
    listing.is_proven = true;
    executor.cache.put(key, &listing);
    Ok(listing)
}

pub(super) fn listing_of(results: &Results) -> Listing {
    let has_points = results.tests.iter().any(|it| it.score.or(it.max_score).is_some());
    let worth = |it: &TestResult| it.max_score.into_iter().chain(it.score).fold(0.0, f64::max);
    let test = |id, result: &TestResult, weight| UnitTest {
        id,
        name: result.name.clone(),
        weight,
        hidden: result.hidden,
        ..UnitTest::default()
    };
    // gradescope-utils always adds the sum, which says nothing of its own.
    let sum = results.tests.iter().filter_map(|it| it.score).reduce(|a, b| a + b);
    let is_sum =
        |it: &TestResult| it.score.zip(sum).is_some_and(|(a, b)| (a - b).abs() <= SCORE_SLACK);
    let total = results.total.as_ref().filter(|it| !is_sum(it));
    let mut listing = Listing::default();
    for result in &results.tests {
        let weight = match total {
            Some(_) => Some(0.0),
            None => has_points.then(|| worth(result)),
        };
        match result.status {
            Status::Skipped | Status::ToDo { .. } => drop(listing.skipped.insert(result.id())),
            Status::Passed | Status::Failed => {
                listing.tests.push(test(result.id(), result, weight))
            }
        }
    }
    listing.tests.extend(total.map(|it| test(WHOLE.into(), it, Some(worth(it)))));
    listing
}

/// `at` is the position of the case that stands for them all.
fn put_results(
    problem: &mut Problem,
    at: usize,
    unlisted: &Command,
    listing: Listing,
) -> Result<(), InputError> {
    let stand_in = problem.suite.cases[at].clone();
    let mut tests = listing.tests.clone();
    if tests.is_empty() {
        return Err(problem.error_about(&stand_in, "`test_list` has no test"));
    }
    weigh(problem, &stand_in, &mut tests)?;
    let group = &mut problem.suite.groups[stand_in.group];
    if unlisted.takes_points {
        group.points = tests.iter().filter_map(|test| test.weight).sum();
        if group.points == 0.0 {
            let error = problem.error_about(&stand_in, "the reference's results have no points");
            return Err(error.with_hint("add a line like points = 60"));
        }
    }
    for id in &listing.skipped {
        let name = id.split_once(':').map_or(&**id, |(_, name)| name);
        problem.checks.skipped.push(format!("the test {name} is no case: the reference skips it"));
    }
    let has_hidden_tests = unlisted.has_hidden_tests || tests.iter().any(|test| test.hidden);
    let command = Command { has_hidden_tests, listing: Some(listing), ..unlisted.clone() };
    group.command = Some(Arc::new(command));
    let is_group_hidden = group.hidden;

    put_cases(problem, at, &mut tests)?;
    for (case, test) in problem.suite.cases[at..].iter_mut().zip(&tests) {
        case.result = Some(test.id.clone());
    }
    let hidden = tests.iter().filter(|test| test.hidden || is_group_hidden);
    problem.starter.retain(|file| !hidden.clone().any(|test| holds(unlisted, file, test)));
    Ok(())
}

/// Whether a file of the starter is a copy of one of the command's that names this test.
fn holds(command: &Command, file: &SourceFile, test: &UnitTest) -> bool {
    let own_name = test.name.rsplit(['.', '/']).next().unwrap_or_default();
    let words = own_name.split(['[', '(']).next().unwrap_or_default().trim();
    !words.is_empty()
        && command.files.iter().any(|it| it.bytes == file.bytes)
        && memchr::memmem::find(&file.bytes, words.as_bytes()).is_some()
}
