//! Lowering `provide`, `starter`, `call`, `code`, `returns` and `tests`.

use super::case_keys::{CaseTable, SnippetValue};
use super::keys::ProblemFile;
use super::paths::open;
use super::programs::support_files;
use super::values::FilePath;
use crate::problem::{Case, Group, Problem, saved, tool};
use seedjudge_core::compare::{Expected, Matcher, Returns};
use seedjudge_core::model::{InputError, Invocation, Language, SourceFile};
use seedjudge_core::toml_file::{Located, TomlFile};
use seedjudge_lang::harness::{
    Action, Framework, Needs, Probe, ProbeSet, Snippet, TestFile, defined_by, functions_of,
    is_framework_file,
};
use serde_json::Value;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub fn read_files(
    toml: TomlFile,
    file: &ProblemFile,
    problem: &mut Problem,
) -> Result<(), InputError> {
    for named in file.provide.iter().flatten() {
        for SourceFile { path, bytes } in open(toml, named, support_files)? {
            let mut saved = saved::Saved::new(bytes);
            if problem.build.repair && !saved.is_binary() {
                saved.decode(problem.build.encoding);
            }
            // A framework is linked with its tests alone.
            let list = if is_framework_file(&path) {
                &mut problem.build.framework
            } else {
                &mut problem.build.provided
            };
            list.push(SourceFile { path, bytes: saved.clean.to_vec() });
        }
    }
    if let Some(named) = &file.starter {
        problem.starter = open(toml, named, tool::sources)?;
    }
    Ok(())
}

/// The probe of a case that has `call` or `code`, added to the problem. Returns its number.
pub fn add_probe(
    toml: TomlFile,
    table: &Located<CaseTable>,
    group: &Group,
    problem: &mut Problem,
) -> Result<Option<usize>, InputError> {
    let snippet = |value: &Located<SnippetValue>| {
        let snippet = match &**value {
            SnippetValue::Any(text) => Snippet::Any(text.clone()),
            SnippetValue::Each(texts) => Snippet::Each(texts.clone()),
        };
        let ids = Language::all().filter(|&it| seedjudge_lang::of(it).has_harness());
        let ids: Vec<_> = ids.map(|language| language.id().to_owned()).collect();
        let texts = snippet.texts();
        if let Some(id) =
            texts.iter().filter_map(|(id, _)| *id).find(|id| ids.iter().all(|it| it != id))
        {
            let hint = format!("the languages are {}", ids.join(", "));
            return Err(toml.error(value, format!("no function can be called in `{id}`"), hint));
        }
        if texts.is_empty() || texts.iter().any(|(_, text)| text.trim().is_empty()) {
            return Err(toml.error(
                value,
                "there is no code here",
                "for example call = \"add(2, 3)\"",
            ));
        }
        Ok(snippet)
    };
    if let (Some(returns), None) = (&table.returns, &table.call) {
        let hint = "add call = \"add(2, 3)\"; what `code` prints is checked by `output`";
        return Err(toml.error(
            returns,
            "`returns` is the value of a `call`, and there is none",
            hint,
        ));
    }
    let action = match (&table.call, &table.code) {
        (None, None) => return Ok(None),
        (Some(call), None) => Action::Call(snippet(call)?),
        (None, Some(code)) => Action::Code(snippet(code)?),
        (Some(_), Some(code)) => {
            return Err(toml.error(
                code,
                "a case has `call` or `code`, not both",
                "make it two cases",
            ));
        }
    };
    if let Some(arguments) = table.args.as_ref().filter(|it| !it.0.is_empty()) {
        let cause = format!("{:?} would go to `main`, which this case does not run", arguments.0);
        return Err(toml.error(table, cause, "remove `args`"));
    }
    let set = if group.hidden { ProbeSet::Hidden } else { ProbeSet::Public };
    Ok(Some(push(problem, set, action, table.exit.is_some())))
}

fn push(problem: &mut Problem, set: ProbeSet, action: Action, may_exit: bool) -> usize {
    let number = problem.suite.probes.len();
    let first = problem.suite.probes.first();
    let needs = first.map_or_else(|| Arc::new(needs(problem)), |probe| probe.needs.clone());
    problem.suite.probes.push(Probe { number, set, action, may_exit, needs });
    number
}

fn needs(problem: &Problem) -> Needs {
    let reference = problem.answers.reference_program().map(|tool| &tool.files[..tool.own_files]);
    Needs {
        functions: functions_of(&[reference.unwrap_or_default(), &problem.starter].concat()),
        in_reference: reference.and_then(|files| defined_by(files, None)),
        provided: defined_by(&problem.build.provided, None).unwrap_or_default(),
    }
}

/// A call's text, which is the best name for a case that has none.
pub fn call_text(table: &CaseTable) -> Option<String> {
    let text = match &**table.call.as_ref()? {
        SnippetValue::Any(text) => text,
        SnippetValue::Each(texts) => texts.values().next()?,
    };
    Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn returns(table: &CaseTable, has_reference: bool) -> Option<Returns> {
    match &table.returns {
        Some(value) => Some(Returns::Value(plain(value))),
        None => (table.call.is_some() && has_reference).then_some(Returns::AskReference),
    }
}

/// As a harness would report it.
fn plain(value: &toml::Value) -> Value {
    match value {
        toml::Value::Float(number) if !number.is_finite() => {
            number.to_string().to_lowercase().into()
        }
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.iter().map(plain).collect(),
        toml::Value::Table(table) => {
            table.iter().map(|(key, it)| (key.clone(), plain(it))).collect()
        }
        other => serde_json::to_value(other).unwrap_or_default(),
    }
}

/// A case for each test in the file.
pub fn tests(
    toml: TomlFile,
    named: &FilePath,
    problem: &mut Problem,
) -> Result<Vec<Case>, InputError> {
    let file = Arc::new(open(toml, named, |path| test_file(path, &problem.build.framework))?);
    let (group, line) = (problem.suite.groups.len(), Some(toml.line(named.offset())));
    let mut seen = HashMap::new();
    let case = |index: usize| {
        let name = file.tests[index].name.trim();
        // Tests in different modules may share a name.
        let count = seen.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let name = if *count == 1 { name.to_owned() } else { format!("{name} ({count})") };
        let action = Action::Test(file.clone(), index);
        let probe = push(problem, ProbeSet::TestsOfGroup(group), action, false);
        let invocation = Invocation { probe: Some(probe), ..Invocation::default() };
        let expected = Expected { stdout: Matcher::Anything, ..Expected::default() };
        Case { name, group, invocation, expected, line, ..Case::default() }
    };
    Ok((0..file.tests.len()).map(case).collect())
}

fn test_file(path: &Path, provided: &[SourceFile]) -> Result<TestFile, InputError> {
    let bare = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut file = TestFile::new(&name, saved::read_text(path)?).map_err(|cause| {
        InputError::in_file(path, cause)
            .with_hint("name a file of unit tests, as its framework runs it")
    })?;
    let mut support = provided.to_vec();
    let headers = file.framework_headers().into_iter().map(|header| path.with_file_name(header));
    for header in headers.filter(|header| header.is_file()).take(usize::from(support.is_empty())) {
        let folder = header.with_file_name(".").read_dir().into_iter().flatten().flatten();
        for sibling in folder.filter(|it| is_framework_file(&it.file_name().to_string_lossy())) {
            support.extend(tool::sources(&sibling.path())?);
        }
    }
    support.iter_mut().for_each(|it| it.path = bare(&it.path));
    let family = match file.framework {
        Framework::Unity => "unity",
        Framework::Catch2 => "catch",
        Framework::Doctest => "doctest",
        Framework::JUnit4 => return with_junit(file, path, support, &JUNIT_4),
        Framework::JUnit5 => return with_junit(file, path, support, &JUNIT_5),
        _ => return Ok(file),
    };
    support.retain(|it| it.path.starts_with(family));
    support.sort_by(|a, b| a.path.cmp(&b.path));
    if family == "unity" && support.iter().all(|it| it.path != "unity.c") {
        return Err(InputError::in_file(path, "it uses Unity, and unity.c is not there")
            .with_hint("put unity.c and its headers where the file includes them from, or list them in `provide`"));
    }
    file.support = support;
    Ok(file)
}

/// Where Debian and its relatives keep these jars.
const SYSTEM_JARS: &str = "/usr/share/java";
const JUNIT_4: [&str; 2] = ["junit4", "hamcrest"];
const JUNIT_5: [&str; 9] = [
    "junit-jupiter-api",
    "junit-jupiter-engine",
    "junit-jupiter-params",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "opentest4j",
    "apiguardian-api",
    "univocity-parsers",
];

/// With the teacher's jars, or else with the machine's.
fn with_junit(
    mut file: TestFile,
    path: &Path,
    provided: Vec<SourceFile>,
    jars: &[&str],
) -> Result<TestFile, InputError> {
    file.support = provided.into_iter().filter(|it| it.path.ends_with(".jar")).collect();
    if file.support.is_empty() {
        let read = |name: &&str| {
            let path = format!("{name}.jar");
            let bytes = std::fs::read(Path::new(SYSTEM_JARS).join(&path));
            bytes.map(|bytes| SourceFile { path: path.clone(), bytes }).map_err(|_| path)
        };
        file.support = jars.iter().map(read).collect::<Result<_, _>>().map_err(|jar| {
            InputError::in_file(path, format!("it uses JUnit, and there is no {SYSTEM_JARS}/{jar}"))
                .with_hint(
                    "install the package junit4 or junit5, or list JUnit's jars in `provide`",
                )
        })?;
    }
    Ok(file)
}
