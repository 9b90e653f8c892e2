//! A case for each listed unit test or result, in place of the one that stood for them all.

use crate::error::JudgeError;
use crate::executor::Executor;
use crate::prepared::Prepared;
use crate::problem::scoring::{Part, Scoring, Worth};
use crate::problem::{Case, Group, Problem};
use crate::unit_tests::Listing;
use regex_lite::Regex;
use seedjudge_core::model::{InputError, text};
use seedjudge_lang::unit_tests::UnitTest;
use std::collections::HashMap;
use std::sync::Arc;

/// The position of a case that stands for many, with the suite or the command that has them.
pub type Unlisted<T> = (usize, Arc<T>);

pub fn list_each<T>(
    executor: &Arc<Executor>,
    mut problem: Problem,
    first_unlisted: impl Fn(&Problem) -> Option<Unlisted<T>>,
    list: impl Fn(&Prepared, &Case, &T) -> Result<Listing, JudgeError>,
    put: impl Fn(&mut Problem, usize, &T, Listing) -> Result<(), InputError>,
) -> Result<Problem, JudgeError> {
    while let Some((at, unlisted)) = first_unlisted(&problem) {
        let prepared = Prepared::without_cases(executor, problem);
        let listing = list(&prepared, &prepared.problem.suite.cases[at], &unlisted)?;
        problem = prepared.problem;
        put(&mut problem, at, &unlisted, listing)?;
        if first_unlisted(&problem).is_none() {
            problem.make_names_unique()?;
        }
    }
    Ok(problem)
}

/// The longest pattern that fits a name counts, and goes before the test's own weight.
pub fn weigh(problem: &Problem, stand_in: &Case, tests: &mut [UnitTest]) -> Result<(), InputError> {
    let fault = |tests: &[UnitTest], cause: String| {
        let names = text::listed(tests.iter().map(|test| &test.name));
        problem.error_about(stand_in, cause).with_hint(format!("the tests are {names}"))
    };
    let mut patterns: Vec<_> = problem.suite.groups[stand_in.group].weights.iter().collect();
    patterns.sort_by_key(|(pattern, _)| pattern.len());
    for (pattern, weight) in patterns {
        let fits = names_like(pattern);
        let mut fitting = tests.iter_mut().filter(|test| fits(&test.name)).peekable();
        if fitting.peek().is_none() {
            return Err(fault(tests, format!("in `weights`, no test is named like `{pattern}`")));
        }
        fitting.for_each(|test| test.weight = Some(*weight));
    }
    let is_unfit = |test: &&UnitTest| test.weight.is_some_and(|it| !it.is_finite() || it < 0.0);
    if let Some(UnitTest { name, .. }) = tests.iter().find(is_unfit) {
        return Err(fault(tests, format!("the weight of `{name}` is not a number from 0 up")));
    }
    Ok(())
}

/// With or without the test's class, module or parent. Only `*` is special, since names hold brackets.
fn names_like(pattern: &str) -> impl Fn(&str) -> bool {
    let parts: Vec<_> = pattern.split('*').map(regex_lite::escape).collect();
    let whole = Regex::new(&format!(r"^(.*(\.|::| / ))?{}$", parts.join(".*")));
    move |name| whole.as_ref().is_ok_and(|whole| whole.is_match(name))
}

/// Replaces the case at `at` by a copy for each of the weighed tests, and shares the points.
/// Tests that are marked as hidden go last, in a hidden copy of the group. `tests` is left with
/// the names and the order of the cases, for the caller to say what each case runs.
pub fn put_cases(
    problem: &mut Problem,
    at: usize,
    tests: &mut [UnitTest],
) -> Result<(), InputError> {
    let suite = &mut problem.suite;
    let stand_in = suite.cases[at].clone();
    let group = suite.groups[stand_in.group].clone();
    let is_marked = |test: &UnitTest| test.hidden && !group.hidden;
    number_namesakes(tests);
    tests.sort_by_key(is_marked);
    let hidden_group = suite.groups.len();
    if tests.iter().any(is_marked) {
        suite.groups.push(Group { hidden: true, points: 0.0, ..group.clone() });
    }
    let case = |test: &UnitTest| Case {
        name: test.name.clone(),
        group: if is_marked(test) { hidden_group } else { stand_in.group },
        ..stand_in.clone()
    };
    suite.cases.splice(at..=at, tests.iter().map(case));
    let weights: Vec<_> = tests.iter().map(|test| test.weight.unwrap_or(1.0)).collect();
    share_points(&mut suite.scoring, at, &weights, &group)
        .map_err(|cause| problem.error_about(&stand_in, cause))
}

/// Tests in different modules may share a name.
fn number_namesakes(tests: &mut [UnitTest]) {
    let mut seen = HashMap::new();
    for test in tests {
        let name = test.name.trim().to_owned();
        let count = seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        test.name = if *count == 1 { name } else { format!("{name} ({count})") };
    }
}

/// The tests are the last cases of their group, and each of its others has the weight 1.
fn share_points(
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
