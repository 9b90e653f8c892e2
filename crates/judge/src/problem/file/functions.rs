//! Lowering `provide`, `starter`, `call`, `code` and `returns`.

use super::case_keys::{CaseTable, SnippetValue};
use super::keys::ProblemFile;
use super::paths::open;
use super::programs::support_files;
use crate::problem::{Group, Problem, saved, tool};
use crate::program::handed_in;
use seedjudge_core::compare::Returns;
use seedjudge_core::model::{InputError, Language, SourceFile};
use seedjudge_core::notebook::as_script;
use seedjudge_core::toml_file::{Located, TomlFile};
use seedjudge_lang::harness::{Action, Needs, Probe, ProbeSet, Snippet, defined_by, functions_of};
use seedjudge_lang::unit_tests::is_framework_file;
use serde_json::Value;
use std::sync::Arc;

pub fn read_files(
    toml: TomlFile,
    file: &ProblemFile,
    problem: &mut Problem,
) -> Result<(), InputError> {
    for named in file.provide.iter().flatten() {
        for SourceFile { path, bytes } in open(toml, named, support_files)? {
            let mut saved = saved::Saved::new(bytes);
            if problem.build.repair {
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

pub fn push(problem: &mut Problem, set: ProbeSet, action: Action, may_exit: bool) -> usize {
    let number = problem.suite.probes.len();
    let first = problem.suite.probes.first();
    let needs = first.map_or_else(|| Arc::new(needs(problem)), |probe| probe.needs.clone());
    problem.suite.probes.push(Probe { number, set, action, may_exit, needs });
    number
}

fn needs(problem: &Problem) -> Needs {
    let reference = problem.answers.reference_program().map(|tool| &tool.files[..tool.own_files]);
    let scripts = |files: &[SourceFile]| Vec::from_iter(files.iter().flat_map(as_script));
    let reference = reference.map(scripts);
    let starter =
        scripts(&handed_in(problem, &problem.starter).unwrap_or_else(|_| problem.starter.clone()));
    Needs {
        functions: functions_of(&[reference.clone().unwrap_or_default(), starter].concat()),
        in_reference: reference.and_then(|files| defined_by(&files, None)),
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
