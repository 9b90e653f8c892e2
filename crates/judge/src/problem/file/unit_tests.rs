//! Lowering `tests`: the files that it names, as one case that stands for all until they are listed.

use super::case_keys::OneOrMore;
use super::functions::push;
use super::keys::{GroupTable, ProblemFile};
use super::paths::{located, open_at};
use crate::problem::{Case, Problem, saved, tool};
use seedjudge_core::compare::{Expected, Matcher};
use seedjudge_core::model::{InputError, Invocation, SourceFile};
use seedjudge_core::toml_file::{Located, TomlFile};
use seedjudge_lang::harness::{Action, ProbeSet};
use seedjudge_lang::unit_tests::{TestFolder, TestSuite};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn unlisted_case(
    toml: TomlFile,
    file: &ProblemFile,
    (table, named): (&GroupTable, &Located<OneOrMore>),
    problem: &mut Problem,
) -> Result<Case, InputError> {
    let real = |name: &String| {
        open_at(toml, named.offset(), name, |path| {
            path.canonicalize().map_err(|error| InputError::io("read", path, &error))
        })
    };
    let paths = named.all().iter().map(real).collect::<Result<Vec<_>, _>>()?;
    let Some(first) = named.all().first() else {
        return Err(toml.error(named, "this list is empty", "name a file or a folder of tests"));
    };
    let withheld = withheld(toml, file, table);
    let suite = open_at(toml, named.offset(), first, |first| {
        read_suite(first, &paths, &withheld, problem)
    })?;
    let (group, line) = (problem.suite.groups.len(), Some(toml.line(named.offset())));
    let action = Action::Test(Arc::new(suite), 0);
    let probe = push(problem, ProbeSet::TestsOfGroup(group), action, false);
    Ok(Case {
        name: format!("the tests of group {}", group + 1),
        group,
        invocation: Invocation { probe: Some(probe), ..Invocation::default() },
        expected: Expected { stdout: Matcher::Anything, ..Expected::default() },
        line,
        ..Case::default()
    })
}

/// What may lie in the tests' folder, and is no part of them: solutions, and other groups' files.
fn withheld(toml: TomlFile, file: &ProblemFile, own: &GroupTable) -> Vec<PathBuf> {
    let groups = || file.group.iter().flatten().filter(|it| !std::ptr::eq(&***it, own));
    let programs = [&file.reference, &file.starter, &file.generator, &file.validator, &file.cases];
    let mistakes = file.mistake.iter().flatten().map(|it| &it.source);
    let cases = groups().filter_map(|it| it.cases.as_ref());
    let single = programs.into_iter().flatten().chain(mistakes).chain(cases).map(|it| &**it);
    let hidden = groups().filter(|it| it.hidden == Some(true));
    let hidden_tests = hidden.filter_map(|it| it.tests.as_ref()).flat_map(|it| it.all());
    let paths = single.chain(hidden_tests).map(|name| located(toml, name));
    paths.chain([toml.path.to_owned()]).filter_map(|path| path.canonicalize().ok()).collect()
}

fn read_suite(
    first: &Path,
    paths: &[PathBuf],
    withheld: &[PathBuf],
    problem: &Problem,
) -> Result<TestSuite, InputError> {
    let holds_all =
        |folder: &&Path| folder.is_dir() && paths.iter().all(|it| it.starts_with(folder));
    let root = paths[0].ancestors().find(holds_all).unwrap_or("/".as_ref());
    // What the group names is its own, even inside a folder that is withheld.
    let is_withheld = |path: &Path, named: &Path| {
        let path = path.canonicalize().unwrap_or_default();
        withheld.iter().any(|it| path.starts_with(it) && !named.starts_with(it))
    };
    let read = |name: &str| -> Result<_, InputError> {
        let mut saved = saved::Saved::new(saved::read(&root.join(name), saved::TEXT_LIMIT)?);
        if !saved.is_binary() {
            saved.decode(problem.build.encoding);
        }
        Ok(SourceFile { path: name.to_owned(), bytes: saved.clean.to_vec() })
    };
    let relative =
        |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let (mut names, mut named) = (Vec::new(), Vec::new());
    for path in paths {
        if path.is_dir() {
            let inside = tool::files_under(path)?.into_iter().map(|(name, _)| path.join(name));
            names.extend(inside.filter(|it| !is_withheld(it, path)).map(|it| relative(&it)));
        } else {
            names.push(relative(path));
            named.push(relative(path));
        }
    }
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    let is_problems_folder = problem.path.canonicalize().is_ok_and(|it| it.parent() == Some(root));
    let name = root.file_name().filter(|_| !is_problems_folder).unwrap_or_default();
    let folder = TestFolder {
        name: name.to_string_lossy().into_owned(),
        files: names.iter().map(|name| read(name)).collect::<Result<_, _>>()?,
        named,
        provided: &problem.build.provided,
        provided_framework: &problem.build.framework,
        beside: &|name| match is_withheld(&root.join(name), root) {
            true => None,
            false => read(name).ok(),
        },
    };
    TestSuite::read(&folder).map_err(|it| InputError::in_file(first, it.cause).with_hint(it.hint))
}
