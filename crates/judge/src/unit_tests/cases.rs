//! A case for each listed test, in place of the one that stood for them all. Pure.

use super::listing::Listing;
use crate::problem::scoring::{Part, Scoring, Worth};
use crate::problem::{Case, Group, Problem};
use seedjudge_core::model::{InputError, Invocation, text};
use seedjudge_lang::harness::{Action, Probe, ProbeSet};
use seedjudge_lang::unit_tests::{TestSuite, UnitTest};
use std::collections::HashMap;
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
    let group = problem.suite.groups[stand_in.group].clone();
    weigh(&mut tests, &group).map_err(|cause| {
        let names = text::listed(tests.iter().map(|test| &test.name));
        problem.error_about(&stand_in, cause).with_hint(format!("the tests are {names}"))
    })?;
    let marked: Vec<_> = tests.iter().filter(|it| it.hidden && !group.hidden).cloned().collect();
    for test in tests.extract_if(.., |test| skipped.contains(&test.id)) {
        let name = text::visible(if test.name.is_empty() { &test.id } else { &test.name });
        problem.checks.skipped.push(format!("the test {name} is no case: its condition skips it"));
    }
    if tests.is_empty() {
        return Err(problem.error_about(&stand_in, "every test is skipped on this machine"));
    }
    number_namesakes(&mut tests);

    let whole = TestSuite { listed, is_proven, ..unlisted.clone() };
    let mut public = whole.clone();
    if !marked.is_empty() {
        seedjudge_lang::of(whole.language).remove_tests(&mut public, &marked);
        public.listed.retain(|id| marked.iter().all(|test| test.id != *id));
    }
    let (hidden_tests, own_tests): (Vec<_>, Vec<_>) =
        tests.into_iter().partition(|test| test.hidden && !group.hidden);
    let hidden_group = problem.suite.groups.len();
    let suites = [
        (stand_in.group, Arc::new(TestSuite { tests: own_tests, ..public })),
        (hidden_group, Arc::new(TestSuite { tests: hidden_tests, ..whole })),
    ];
    if !suites[1].1.tests.is_empty() {
        problem.suite.groups.push(Group { hidden: true, points: 0.0, ..group.clone() });
    }
    let weights = replace_case(problem, at, &suites);
    share_points(&mut problem.suite.scoring, at, &weights, &group)
        .map_err(|cause| problem.error_about(&stand_in, cause))
}

/// The longest pattern that fits a name counts, and goes before the test's own weight.
pub fn weigh(tests: &mut [UnitTest], group: &Group) -> Result<(), String> {
    let mut patterns: Vec<_> = group.weights.iter().collect();
    patterns.sort_by_key(|(pattern, _)| pattern.len());
    for (pattern, weight) in patterns {
        let mut fitting = tests.iter_mut().filter(|test| fits(pattern, &test.name)).peekable();
        fitting.peek().ok_or_else(|| format!("in `weights`, no test is named like `{pattern}`"))?;
        fitting.for_each(|test| test.weight = Some(*weight));
    }
    let is_unfit = |test: &&UnitTest| test.weight.is_some_and(|it| !it.is_finite() || it < 0.0);
    match tests.iter().find(is_unfit) {
        Some(test) => Err(format!("the weight of `{}` is not a number from 0 up", test.name)),
        None => Ok(()),
    }
}

/// With or without the test's class, module or parent. Only `*` is special, since names hold brackets.
fn fits(pattern: &str, name: &str) -> bool {
    let parts: Vec<_> = pattern.split('*').map(regex_lite::escape).collect();
    let whole = format!(r"^(.*(\.|::| / ))?{}$", parts.join(".*"));
    regex_lite::Regex::new(&whole).is_ok_and(|whole| whole.is_match(name))
}

/// Tests in different modules may share a name.
pub fn number_namesakes(tests: &mut [UnitTest]) {
    let mut seen = HashMap::new();
    for test in tests {
        let name = test.name.trim().to_owned();
        let count = seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        test.name = if *count == 1 { name } else { format!("{name} ({count})") };
    }
}

/// Each suite comes with its group. Probes stay numbered in the order of their cases.
/// Returns the weight of each new case.
fn replace_case(problem: &mut Problem, at: usize, suites: &[(usize, Arc<TestSuite>)]) -> Vec<f64> {
    let (all_cases, all_probes) = (&mut problem.suite.cases, &mut problem.suite.probes);
    let stand_in = all_cases[at].clone();
    let first = stand_in.invocation.probe.expect("it stands for tests");
    let (mut cases, mut probes, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for (group, suite) in suites {
        for (index, test) in suite.tests.iter().enumerate() {
            let (set, action) =
                (ProbeSet::TestsOfGroup(*group), Action::Test(suite.clone(), index));
            let invocation =
                Invocation { probe: Some(first + probes.len()), ..Invocation::default() };
            probes.push(Probe { set, action, ..all_probes[first].clone() });
            cases.push(Case {
                name: test.name.clone(),
                group: *group,
                invocation,
                ..stand_in.clone()
            });
            weights.push(test.weight.unwrap_or(1.0));
        }
    }
    for later in &mut all_cases[at + 1..] {
        let retries = later.retries.iter_mut().map(|retry| &mut retry.invocation);
        let numbers = retries.chain([&mut later.invocation]).filter_map(|it| it.probe.as_mut());
        numbers.for_each(|number| *number += cases.len() - 1);
    }
    all_cases.splice(at..=at, cases);
    all_probes.splice(first..=first, probes);
    all_probes.iter_mut().enumerate().for_each(|(number, probe)| probe.number = number);
    weights
}

/// The tests are the last cases of their group, and each of its others has the weight 1.
pub fn share_points(
    scoring: &mut Scoring,
    at: usize,
    weights: &[f64],
    group: &Group,
) -> Result<(), &'static str> {
    let shift = |case: &mut usize| *case += if *case > at { weights.len() - 1 } else { 0 };
    scoring.requires.iter_mut().for_each(shift);
    let has_tests = matches!(scoring.parts.last(), Some(Part::Case(case, _)) if *case == at);
    for part in &mut scoring.parts {
        match part {
            Part::Case(case, _) => shift(case),
            Part::Group(inner) => share_points(inner, at, weights, group)?,
        }
    }
    if !has_tests {
        return Ok(());
    }
    let others = scoring.parts.len() - 1;
    let weights = [&vec![1.0; others], weights].concat();
    let total: f64 = weights.iter().sum();
    if total == 0.0 && group.points > 0.0 && !group.all_or_nothing {
        return Err("every test has the weight 0, so none can earn the group's points");
    }
    let share = |weight: f64| match group.all_or_nothing {
        true => group.points,
        false if weight == 0.0 => 0.0,
        false => group.points * weight / total,
    };
    let part = |(case, weight)| Part::Case(case, Worth::Share(share(weight)));
    scoring.parts = (at - others..).zip(weights).map(part).collect();
    Ok(())
}
