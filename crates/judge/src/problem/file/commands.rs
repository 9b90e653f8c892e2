//! Lowering `run`, `files` and `results`, as one case that stands for all until they are listed.

use super::keys::{GroupTable, ProblemFile};
use super::paths::{located, open};
use super::unit_tests::read_list;
use super::values::{FilePath, Words};
use super::withheld::Withheld;
use crate::commands::{Command, ResultsIn};
use crate::problem::{Case, Group, Problem, saved, tool};
use glob::Pattern;
use seedjudge_core::compare::{Expected, Matcher};
use seedjudge_core::model::{InputError, Limits, SourceFile};
use seedjudge_core::toml_file::{Located, TomlFile};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A command builds the work and runs every test, so it gets what a build does and as much again.
const TIME_MS: u64 = 60_000;

pub fn has_only_commands(file: &ProblemFile) -> bool {
    let groups = file.group.as_deref().unwrap_or_default();
    let has_own_cases = file.seeds.is_some() || file.cases.is_some() || file.case.is_some();
    !has_own_cases && !groups.is_empty() && groups.iter().all(|group| group.run.is_some())
}

/// What [limits] says, and where it is silent, more than one case gets.
pub fn limits(file: &ProblemFile, of_cases: Limits) -> Limits {
    let table = file.limits.as_ref();
    Limits {
        time_ms: table.and_then(|it| it.time).map_or(TIME_MS, |it| it.0),
        memory_bytes: table.and_then(|it| it.memory).map_or(of_cases.build_memory_bytes, |it| it.0),
        ..of_cases
    }
}

/// Whether the results can say what the group is worth.
pub fn may_have_points(table: &GroupTable) -> bool {
    table.run.is_some() && table.results.as_ref().is_some_and(|it| it.ends_with(".json"))
}

/// Refuses the keys that mean nothing with `run`, and those that mean nothing without it.
pub fn check_keys(toml: TomlFile, table: &Located<GroupTable>) -> Result<(), InputError> {
    let Some(run) = &table.run else {
        if table.files.is_none() && table.results.is_none() {
            return Ok(());
        }
        let cause = "`files` and `results` belong to a command, and this group has none";
        return Err(toml.error(table, cause, "add a line like run = [\"make\", \"test\"]"));
    };
    let has_cases = table.seeds.is_some() || table.cases.is_some() || table.case.is_some();
    if has_cases || table.tests.is_some() || table.student_tests.is_some() {
        let cause = "a group with `run` has no other cases";
        return Err(toml.error(run, cause, "give the others a [[group]] of their own"));
    }
    if table.memory_check == Some(true) {
        let cause = "`memory_check` cannot reach a program that `run` builds";
        return Err(toml.error(
            run,
            cause,
            "have the command compile with -fsanitize=address, and set ASAN_OPTIONS=detect_leaks=0",
        ));
    }
    match run.0.first() {
        Some(program) if !program.is_empty() && !program.contains(' ') => Ok(()),
        _ => {
            let hint =
                "as in run = [\"make\", \"test\"], or run = [\"sh\", \"-c\", \"make && ./t\"]";
            Err(toml.error(
                run,
                "`run` is a program and its arguments, each in quotes of its own",
                hint,
            ))
        }
    }
}

pub fn unlisted_case(
    toml: TomlFile,
    file: &ProblemFile,
    (table, run): (&GroupTable, &Located<Words>),
    group: &mut Group,
    problem: &Problem,
) -> Result<Case, InputError> {
    let mut command = Command {
        words: run.0.clone(),
        files: files(toml, table, &Withheld::from_group(toml, file, table))?,
        results: table
            .results
            .as_ref()
            .map_or(Ok(ResultsIn::ExitStatus), |it| results(toml, it))?,
        limits: limits(file, problem.limits),
        takes_points: table.points.is_none(),
        has_hidden_tests: group.hidden,
        listing: None,
    };
    if command.is_autograder() {
        if !enter_source_folder(&mut command.files) {
            let hint = "add files = [\"FOLDER\"], with the folder that you zipped for Gradescope";
            return Err(toml.error(run, "`files` has no run_autograder", hint));
        }
        if !matches!(command.results, ResultsIn::Gradescope(_)) {
            let cause = "an autograder's exit status and output say nothing of its tests";
            return Err(toml.error(run, cause, "add results = \"results.json\""));
        }
    }
    group.test_list = table.test_list.as_ref().map(|it| open(toml, it, read_list)).transpose()?;
    let is_listable = group.test_list.is_some() || problem.answers.reference_program().is_some();
    if let (Some(results), false) = (&table.results, is_listable) {
        let cause = "the reference's results say which cases there are, and there is no reference";
        let hint =
            "add reference = \"FILE or FOLDER\" at the top: a solution that passes every test";
        return Err(toml.error(results, cause, hint));
    }
    (group.command, group.memory_check) = (Some(Arc::new(command)), false);
    Ok(Case {
        name: format!("the results of group {}", problem.suite.groups.len() + 1),
        group: problem.suite.groups.len(),
        expected: Expected { stdout: Matcher::Anything, ..Expected::default() },
        line: Some(toml.line(run.offset())),
        result: Some(String::new()),
        ..Case::default()
    })
}

/// A public command that has all the files of a hidden one has its tests too.
pub fn note_shared_hidden_tests(groups: &mut [Group]) {
    let hidden = groups.iter().filter(|it| it.hidden).filter_map(|it| it.command.clone());
    let hidden: Vec<_> = hidden.filter(|it| !it.files.is_empty()).collect();
    for command in groups.iter_mut().filter_map(|it| it.command.as_mut()) {
        let has = |file: &SourceFile| command.files.iter().any(|it| it.bytes == file.bytes);
        if !command.has_hidden_tests && hidden.iter().any(|it| it.files.iter().all(has)) {
            Arc::make_mut(command).has_hidden_tests = true;
        }
    }
}

fn results(toml: TomlFile, named: &Located<String>) -> Result<ResultsIn, InputError> {
    let path = named.trim_start_matches("/autograder/results/").trim_start_matches("./");
    let is_inside = !path.starts_with('/') && path.split('/').all(|part| part != "..");
    match Pattern::new(path) {
        _ if path.eq_ignore_ascii_case("tap") => Ok(ResultsIn::Tap),
        Ok(files) if is_inside && path.ends_with(".xml") => Ok(ResultsIn::JUnit(files)),
        Ok(files) if is_inside && path.ends_with(".json") => Ok(ResultsIn::Gradescope(files)),
        _ => {
            let cause = "`results` is \"tap\", or an .xml or a .json file in the working folder";
            Err(toml.error(named, cause, "for example results = \"report.xml\""))
        }
    }
}

fn files(
    toml: TomlFile,
    table: &GroupTable,
    withheld: &Withheld,
) -> Result<Vec<SourceFile>, InputError> {
    let mut files = BTreeMap::new();
    for named in table.files.iter().flatten() {
        for (name, path) in open(toml, named, |path| paths_of(toml, named, path, withheld))? {
            let mut bytes = open(toml, named, |_| saved::read(&path, saved::TEXT_LIMIT))?;
            // A script with Windows' line ends does not start. Other files may mean theirs.
            let clean = saved::Saved::new(bytes.clone()).clean;
            if clean.starts_with(b"#!") || name.ends_with(".sh") || name.ends_with("akefile") {
                bytes = clean.to_vec();
            }
            if files.insert(name.clone(), bytes.clone()).is_some_and(|other| other != bytes) {
                let hint = "name the folder of one of them, which keeps it apart";
                return Err(toml.error(named, format!("two files would both be {name}"), hint));
            }
        }
    }
    Ok(files.into_iter().map(|(path, bytes)| SourceFile { path, bytes }).collect())
}

/// Each file's path in the working folder, and on disk. What is named keeps its last name.
fn paths_of(
    toml: TomlFile,
    named: &FilePath,
    path: &Path,
    withheld: &Withheld,
) -> Result<Vec<(String, PathBuf)>, InputError> {
    let name_of = |it: &Path| it.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let real = |it: &Path| {
        Path::new(".").join(it).canonicalize().map_err(|error| InputError::io("read", it, &error))
    };
    let (name, is_glob) = (name_of(path), named.contains('*') && !path.exists());
    if !is_glob && !real(path)?.is_dir() {
        return Ok(vec![(name, path.to_owned())]);
    }
    let folder = real(if is_glob { path.parent().unwrap_or(path) } else { path })?;
    if (!is_glob || name == "*") && real(&located(toml, "."))?.starts_with(&folder) {
        let cause = "this folder holds the problem file, and so perhaps the class and the grades";
        let hint = "name the command's own files and folders, or move them into one folder";
        return Err(InputError::in_file(path, cause).with_hint(hint));
    }
    let mut files = tool::files_under(&folder)?;
    files.retain(|(_, file)| !withheld.in_folder(file, &folder));
    if is_glob {
        let pattern = Pattern::new(&name).map_err(|error| InputError::in_file(path, error.msg))?;
        files.retain(|(own, _)| own.split('/').next().is_some_and(|it| pattern.matches(it)));
    } else {
        files.iter_mut().for_each(|(own, _)| *own = format!("{}/{own}", name_of(&folder)));
    }
    if files.is_empty() {
        return Err(InputError::in_file(path, "it names no file"));
    }
    Ok(files)
}

/// Makes the paths start where `run_autograder` is. Returns whether it is there.
fn enter_source_folder(files: &mut [SourceFile]) -> bool {
    let folders = files.iter().filter_map(|file| file.path.strip_suffix(Command::AUTOGRADER));
    let folders = folders.filter(|it| it.is_empty() || it.ends_with('/'));
    let Some(folder) = folders.min_by_key(|it| it.len()).map(str::to_owned) else { return false };
    for file in files {
        file.path = file.path.strip_prefix(&folder).unwrap_or(&file.path).to_owned();
    }
    true
}
