//! A case and a probe for each listed unit test. Pure.

use super::listing::Listing;
use crate::listed_cases::{put_cases, weigh};
use crate::problem::Problem;
use seedjudge_core::model::{InputError, Invocation, text};
use seedjudge_lang::harness::{Action, Probe, ProbeSet};
use seedjudge_lang::unit_tests::{TestSuite, UnitTest};
use std::sync::Arc;

/// `at` is the position of the case that stands for the `unlisted` suite.
pub fn put_tests(
    problem: &mut Problem,
    at: usize,
    unlisted: &TestSuite,
    Listing { mut tests, skipped, is_proven, .. }: Listing,
) -> Result<(), InputError> {
    let stand_in = problem.suite.cases[at].clone();
    let listed = tests.iter().map(|test| test.id.clone()).collect();
    let position = |test: &UnitTest| unlisted.files.iter().position(|file| file.path == test.file);
    tests.sort_by_key(|test| (position(test).unwrap_or(usize::MAX), test.line));
    weigh(problem, &stand_in, &mut tests)?;
    let is_public = !problem.suite.groups[stand_in.group].hidden;
    let is_marked = |test: &UnitTest| test.hidden && is_public;
    let marked: Vec<_> = tests.iter().filter(|test| is_marked(test)).cloned().collect();
    for test in tests.extract_if(.., |test| skipped.contains(&test.id)) {
        let name = text::visible(if test.name.is_empty() { &test.id } else { &test.name });
        problem.checks.skipped.push(format!("the test {name} is no case: its condition skips it"));
    }
    if tests.is_empty() {
        return Err(problem.error_about(&stand_in, "every test is skipped on this machine"));
    }
    put_cases(problem, at, &mut tests)?;

    let whole = TestSuite { listed, is_proven, ..unlisted.clone() };
    let mut public = whole.clone();
    if !marked.is_empty() {
        seedjudge_lang::of(whole.language).remove_tests(&mut public, &marked);
        public.listed.retain(|id| marked.iter().all(|test| test.id != *id));
    }
    let (hidden_tests, own_tests) = tests.into_iter().partition(is_marked);
    let suites =
        [TestSuite { tests: own_tests, ..public }, TestSuite { tests: hidden_tests, ..whole }];
    put_probes(problem, at, &suites.map(Arc::new));
    Ok(())
}

/// The cases from `at` on are the tests of `suites`. Probes stay numbered in the order of their cases.
fn put_probes(problem: &mut Problem, at: usize, suites: &[Arc<TestSuite>]) {
    let (cases, probes) = (&mut problem.suite.cases, &mut problem.suite.probes);
    let first = cases[at].invocation.probe.expect("it stands for tests");
    let actions = suites
        .iter()
        .flat_map(|suite| (0..suite.tests.len()).map(|index| Action::Test(suite.clone(), index)));
    let mut added = Vec::new();
    for (case, action) in cases[at..].iter_mut().zip(actions) {
        case.invocation = Invocation { probe: Some(first + added.len()), ..Invocation::default() };
        let set = ProbeSet::TestsOfGroup(case.group);
        added.push(Probe { set, action, ..probes[first].clone() });
    }
    for later in &mut cases[at + added.len()..] {
        let retries = later.retries.iter_mut().map(|retry| &mut retry.invocation);
        let numbers = retries.chain([&mut later.invocation]).filter_map(|it| it.probe.as_mut());
        numbers.for_each(|number| *number += added.len() - 1);
    }
    probes.splice(first..=first, added);
    probes.iter_mut().enumerate().for_each(|(number, probe)| probe.number = number);
}
