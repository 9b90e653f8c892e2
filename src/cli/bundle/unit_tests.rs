//! A group's public unit tests, which must give a student the same cases without a reference.

use seedjudge_judge::Listing;
use seedjudge_judge::problem::case_keys::OneOrMore;
use seedjudge_judge::problem::scoring::{Part, Worth};
use seedjudge_judge::problem::{Group, Problem};
use seedjudge_lang::unit_tests::TestSuite;
use std::path::Path;

/// Adds the files under `folder`, and returns the values of `tests` and `test_list`.
pub fn add_suite(
    suite: &TestSuite,
    group: &Group,
    has_other_cases: bool,
    folder: &str,
    add: &mut impl FnMut(String, &[u8]),
) -> (OneOrMore, String) {
    let path = |file: &String| {
        let parts = [folder, &suite.folder, file].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("/")
    };
    suite.files.iter().for_each(|file| add(path(&file.path), &file.bytes));
    let mut listing = Listing::of(suite);
    // A bundle gives points even where the public cases have none, and some test must earn them.
    if !has_other_cases && suite.tests.iter().all(|test| test.weight == Some(0.0)) {
        listing.tests.iter_mut().for_each(|test| test.weight = None);
    }
    let list = format!("{folder}.json");
    add(list.clone(), &serde_json::to_vec_pretty(&listing).expect("it is plain data"));
    let is_there =
        |it: &&String| suite.files.iter().any(|file| Path::new(&file.path).starts_with(it));
    (OneOrMore::More(group.test_paths.iter().filter(is_there).map(path).collect()), list)
}

/// What the group at `index` is worth without the tests in it that are marked as hidden.
pub fn public_points(problem: &Problem, index: usize) -> f64 {
    let (suite, group) = (&problem.suite, &problem.suite.groups[index]);
    if group.test_paths.is_empty() || group.all_or_nothing {
        return group.points;
    }
    let parts = suite.scoring.parts.iter().flat_map(|part| match part {
        Part::Group(scoring) if scoring.name == group.name => &scoring.parts[..],
        _ => &[],
    });
    let hidden_share = |part: &Part| match part {
        Part::Case(case, Worth::Share(share)) if suite.cases[*case].group != index => *share,
        _ => 0.0,
    };
    let points = group.points - parts.map(hidden_share).sum::<f64>();
    // Thirds of the points leave a crumb.
    ((points * 1e9).round() / 1e9).max(0.0)
}
