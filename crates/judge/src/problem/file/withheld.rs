//! What may lie in or beside a group's tests and is no part of them. A student's program can read
//! every file of a suite, and a solution among them would be tested in the student's place.

use super::case_keys::{CaseTable, InputValue, MatcherValue, WritesValue};
use super::keys::{GroupTable, ProblemFile};
use super::paths::located;
use seedjudge_core::model::Language;
use seedjudge_core::toml_file::TomlFile;
use seedjudge_lang::unit_tests::is_framework_file;
use std::path::{Path, PathBuf};

/// Every path here is canonical.
pub struct Withheld {
    /// The reference, the starter and the known mistakes.
    pub solutions: Vec<PathBuf>,
    /// The problem file, its other programs, and other groups' files.
    others: Vec<PathBuf>,
}

impl Withheld {
    pub fn from_group(toml: TomlFile, file: &ProblemFile, own: &GroupTable) -> Self {
        let real = |name: &String| located(toml, name).canonicalize().ok();
        let mistakes = file.mistake.iter().flatten().map(|it| &it.source);
        let solutions = file.reference.iter().chain(&file.starter).chain(mistakes);
        let tools = [&file.generator, &file.validator, &file.interactor, &file.cases];
        let mut names: Vec<&String> = tools.into_iter().flatten().map(|it| &**it).collect();
        names.extend(file.compare.iter().filter_map(|it| it.checker.as_deref()));
        for group in file.group.iter().flatten().filter(|it| !std::ptr::eq(&***it, own)) {
            names.extend(group.cases.as_deref());
            if group.hidden == Some(true) {
                names.extend(group.files.iter().flatten().map(|it| &**it));
                names.extend(group.tests.iter().flat_map(|it| it.all()));
                names.extend(group.case.iter().flatten().flat_map(|it| files_of(it)));
            }
        }
        Self {
            solutions: solutions.filter_map(|it| real(it)).collect(),
            others: names.into_iter().filter_map(real).chain(toml.path.canonicalize()).collect(),
        }
    }

    /// For a file in the folder `named`, which is the group's own even inside one that is withheld.
    pub fn in_folder(&self, path: &Path, named: &Path) -> bool {
        let path = path.canonicalize().unwrap_or_default();
        let is_own = |withheld: &Path| named.starts_with(withheld) && path.starts_with(named);
        self.solutions.iter().chain(&self.others).any(|it| path.starts_with(it) && !is_own(it))
    }

    /// For a file that the tests in the folder `root` ask for.
    pub fn beside(&self, path: &Path, root: &Path) -> bool {
        let path = path.canonicalize().unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let serves_tests =
            is_framework_file(&name) || ["test", "conftest"].iter().any(|it| name.starts_with(it));
        let may_be_solution = Language::of_file(&name).is_some() && !serves_tests;
        let is_solution = |it: &PathBuf| match root.starts_with(it) {
            // The tests lie in the solution's folder.
            true => may_be_solution && (root == it || !path.starts_with(root)),
            false => true,
        };
        self.solutions.iter().any(|it| path.starts_with(it) && is_solution(it))
            || self.others.iter().any(|it| path.starts_with(it) && !root.starts_with(it))
    }
}

fn files_of(case: &CaseTable) -> Vec<&String> {
    let mut names: Vec<&String> = case.files.iter().flatten().map(|it| &**it).collect();
    if let Some(InputValue::File { file }) = case.input.as_deref() {
        names.push(file);
    }
    let mut matchers: Vec<_> = case.output.iter().chain(&case.stderr).map(|it| &**it).collect();
    if let Some(WritesValue::Files(files)) = case.writes.as_deref() {
        matchers.extend(files.values());
    }
    for matcher in matchers {
        if let MatcherValue::Table(table) = matcher {
            names.extend(&table.file);
        }
    }
    names
}
