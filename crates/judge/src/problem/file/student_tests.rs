//! Lowering `student_tests`: a case for each known mistake.

use super::keys::GroupTable;
use crate::problem::{Case, Group, Problem};
use seedjudge_core::compare::{Expected, Matcher};
use seedjudge_core::model::{InputError, Language};
use seedjudge_core::toml_file::TomlFile;

/// Returns whether the group has the key.
pub fn add_cases(
    toml: TomlFile,
    table: &GroupTable,
    group: &mut Group,
    problem: &mut Problem,
) -> Result<bool, InputError> {
    let Some(named) = &table.student_tests else { return Ok(false) };
    let fault = |cause, hint| Err(toml.error(named, cause, hint));
    let Some(reference) = problem.answers.reference_program() else {
        let cause = "the student's tests must pass a reference, and there is none";
        return fault(cause, "add reference = \"FILE\" at the top");
    };
    if problem.checks.mistakes.is_empty() {
        let cause = "the student's tests earn points by catching mistakes, and there is none";
        return fault(cause, "add a [[mistake]] with source = \"FILE\"");
    }
    let index = problem.suite.groups.len();
    if table.tests.is_some() || problem.suite.cases.iter().any(|case| case.group == index) {
        let cause = "this group has other cases too";
        return fault(cause, "give `student_tests` a [[group]] of its own");
    }
    // Doctests may be in a text file.
    let language = Language::of_file(named).or(named.ends_with(".txt").then_some(Language::Python));
    let can_test = |own: Language| {
        language.is_some_and(|it| it == own || seedjudge_lang::of(own).runs_tests_in(it))
    };
    if !reference.files.iter().filter_map(|file| Language::of_file(&file.path)).any(can_test) {
        let cause = "this is not the name of a file of tests in the reference's language";
        return fault(cause, "name the one file that students write, such as \"test_lab.py\"");
    }
    group.student_tests = Some(named.trim_start_matches("./").to_owned());
    let case = |mistake: usize| Case {
        name: format!("mistake {}", mistake + 1),
        group: index,
        mistake: Some(mistake),
        expected: Expected { stdout: Matcher::Anything, ..Expected::default() },
        line: Some(toml.line(named.offset())),
        ..Case::default()
    };
    problem.suite.cases.extend((0..problem.checks.mistakes.len()).map(case));
    Ok(true)
}
