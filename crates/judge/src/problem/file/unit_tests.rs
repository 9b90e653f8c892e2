//! Lowering `tests`: the files that it names, as one case that stands for all until they are listed.

use super::case_keys::OneOrMore;
use super::functions::push;
use super::keys::{GroupTable, ProblemFile};
use super::paths::{open, open_at};
use super::withheld::Withheld;
use crate::problem::{Case, Group, Problem, saved, tool};
use crate::unit_tests::Listing;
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
    group: &mut Group,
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
    let withheld = Withheld::from_group(toml, file, table);
    if paths.iter().any(|path| path.is_dir() && withheld.solutions.contains(path)) {
        let cause = "this folder is a solution too, so its tests cannot be told from the rest";
        return Err(toml.error(named, cause, "name the files of tests, or their own folder"));
    }
    let holds_all =
        |folder: &&Path| folder.is_dir() && paths.iter().all(|it| it.starts_with(folder));
    let root = paths[0].ancestors().find(holds_all).unwrap_or("/".as_ref());
    group.test_paths = paths.iter().map(|path| relative(path, root)).collect();
    group.test_list = table.test_list.as_ref().map(|it| open(toml, it, read_list)).transpose()?;
    let name =
        group.test_list.as_ref().map_or_else(|| name_of(root, problem), |it| it.folder.clone());
    let suite = open_at(toml, named.offset(), first, |first| {
        read_suite(first, (root, name), &paths, &withheld, problem)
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

pub fn read_list(path: &Path) -> Result<Listing, InputError> {
    let fault = |cause: String| {
        InputError::in_file(path, format!("it is no list of tests: {cause}"))
            .with_hint("get the bundle again, or remove `test_list`")
    };
    let list: Listing = serde_json::from_slice(&saved::read(path, saved::TEXT_LIMIT)?)
        .map_err(|error| fault(error.to_string()))?;
    if list.folder.contains('/') || list.folder == ".." {
        return Err(fault("its `folder` is not one folder's name".into()));
    }
    Ok(list)
}

fn name_of(root: &Path, problem: &Problem) -> String {
    let is_problems_folder = problem.path.canonicalize().is_ok_and(|it| it.parent() == Some(root));
    let name = root.file_name().filter(|_| !is_problems_folder).unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn relative(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned()
}

fn read_suite(
    first: &Path,
    (root, name): (&Path, String),
    paths: &[PathBuf],
    withheld: &Withheld,
    problem: &Problem,
) -> Result<TestSuite, InputError> {
    let read = |name: &str| -> Result<_, InputError> {
        let mut saved = saved::Saved::new(saved::read(&root.join(name), saved::TEXT_LIMIT)?);
        saved.decode(problem.build.encoding);
        Ok(SourceFile { path: name.to_owned(), bytes: saved.clean.to_vec() })
    };
    let (mut names, mut named) = (Vec::new(), Vec::new());
    for path in paths {
        if path.is_dir() {
            let inside = tool::files_under(path)?.into_iter().map(|(name, _)| path.join(name));
            let own = inside.filter(|it| !withheld.in_folder(it, path));
            names.extend(own.map(|it| relative(&it, root)));
        } else {
            names.push(relative(path, root));
            named.push(relative(path, root));
        }
    }
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    let folder = TestFolder {
        name,
        files: names.iter().map(|name| read(name)).collect::<Result<_, _>>()?,
        named,
        folders: paths.iter().filter(|it| it.is_dir()).map(|it| relative(it, root)).collect(),
        provided: &problem.build.provided,
        provided_framework: &problem.build.framework,
        beside: &|name| match withheld.beside(&root.join(name), root) {
            true => None,
            false => read(name).ok(),
        },
    };
    TestSuite::read(&folder).map_err(|it| InputError::in_file(first, it.cause).with_hint(it.hint))
}
