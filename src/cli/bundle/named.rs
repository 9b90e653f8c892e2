//! A case that two files cannot hold, written as a `[[group.case]]`.

use seedjudge_core::compare::{Exit, Matcher, NOTHING, Returns};
use seedjudge_judge::ReadyCase;
use seedjudge_judge::problem::case_keys::{
    CaseTable, ExitName, ExitValue, InputValue, MatcherTable, MatcherValue, OneOrMore,
    SnippetValue, WritesValue,
};
use seedjudge_judge::problem::values::Words;
use seedjudge_lang::harness::{Action, Probe, Snippet};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Calls `add` with each file that the table names, all of them in `folder`.
pub fn table(
    case: &ReadyCase,
    probe: Option<&Probe>,
    folder: &str,
    mut add: impl FnMut(String, &[u8]),
) -> CaseTable {
    let (invocation, expected) = (&case.invocation, &case.expected);
    let in_folder = |path: &str| format!("{folder}/files/{path}");
    invocation.files.iter().for_each(|(path, bytes)| add(in_folder(path), bytes));
    let last_names: BTreeSet<_> =
        invocation.files.iter().filter_map(|it| it.0.split('/').next()).collect();
    let mut store = |name: &str, bytes: &[u8]| {
        add(format!("{folder}/{name}"), bytes);
        format!("{folder}/{name}")
    };
    let input = match short_text(&invocation.input) {
        Some(text) if case.input_as_stored() == &invocation.input => InputValue::Text(text),
        _ => InputValue::File { file: store("input", case.input_as_stored()) },
    };
    let mut value = |name: &str, matcher: &Matcher| {
        if let Matcher::Text { clean, as_stored: None } = matcher
            && let Some(text) = short_text(clean)
        {
            return MatcherValue::Text(text);
        }
        let mut table = MatcherTable::default();
        match matcher {
            Matcher::Text { as_stored: Some(bytes), .. }
            | Matcher::Text { clean: bytes, .. }
            | Matcher::Bytes(bytes) => table.file = Some(store(name, bytes)),
            Matcher::Contains(parts) => table.contains = Some(OneOrMore::More(parts.clone())),
            Matcher::Regex(pattern) => table.regex = Some(pattern.as_str().to_owned()),
            Matcher::Anything | Matcher::AskReference => table.ignore = Some(true),
        }
        MatcherValue::Table(table)
    };
    let written = expected.files.iter();
    let written: BTreeMap<_, _> =
        written.map(|(path, it)| (path.clone(), value(&format!("writes/{path}"), it))).collect();
    let snippet = |snippet: &Snippet| match snippet.clone() {
        Snippet::Any(text) => Some(SnippetValue::Any(text).into()),
        Snippet::Each(texts) => Some(SnippetValue::Each(texts).into()),
    };
    let (call, code) = match probe.map(|probe| &probe.action) {
        Some(Action::Call(call)) => (snippet(call), None),
        Some(Action::Code(code)) => (None, snippet(code)),
        _ => (None, None),
    };
    CaseTable {
        call,
        code,
        returns: match &expected.returns {
            Some(Returns::Value(value)) => Some(as_toml(value).into()),
            _ => None,
        },
        name: Some(case.record.name.clone()),
        args: Some(Words(invocation.arguments.clone())),
        files: Some(last_names.into_iter().map(|name| in_folder(name).into()).collect()),
        input: Some(input.into()),
        output: Some(value("output", &expected.stdout).into()),
        stderr: Some(value("stderr", &expected.stderr).into()),
        exit: probe.is_none_or(|probe| probe.may_exit).then_some(match expected.exit {
            Exit::Status(status) => ExitValue::Status(status),
            Exit::Nonzero => ExitValue::Named(ExitName::Nonzero),
        }),
        writes: (!written.is_empty()).then(|| WritesValue::Files(written).into()),
        writes_no_other: Some(expected.no_other_files.clone().into()),
    }
}

fn as_toml(value: &Value) -> toml::Value {
    match value {
        Value::Null => NOTHING.into(),
        Value::Array(items) => items.iter().map(as_toml).collect::<Vec<_>>().into(),
        Value::Object(entries) => {
            toml::Value::Table(entries.iter().map(|(key, it)| (key.clone(), as_toml(it))).collect())
        }
        // Only a number past TOML's range fails, and its digits stand for it.
        other => toml::Value::try_from(other).unwrap_or_else(|_| other.to_string().into()),
    }
}

/// Text in the problem file is taken as it is, and is easier to read there.
fn short_text(bytes: &[u8]) -> Option<String> {
    str::from_utf8(bytes).ok().filter(|text| text.len() <= 4096).map(str::to_owned)
}
