//! The script that runs many candidates in one Python.

use crate::fix::screening::{Screening, ScreeningCase};
use crate::harness::Action;
use crate::python::harness::MODULES;
use crate::syntax::Tree;
use seedjudge_core::model::Language;
use serde_json::{Value, json};

const SCRIPT: &str = "seedjudge_screen.py";
/// With these a program can go round the script's streams, or outlast its turn.
const NEEDS_OWN_PROCESS: [&str; 7] =
    ["os", "open", "fileinput", "threading", "atexit", "signal", "sleep"];

pub fn can_screen(tree: &Tree) -> bool {
    !tree.root().tokens().any(|token| NEEDS_OWN_PROCESS.contains(&token.text()))
}

pub fn files(screening: &Screening) -> Vec<(&'static str, String)> {
    let Screening { path, sources, cases, runs } = screening;
    let cases: Vec<_> = cases.iter().map(case).collect();
    // JSON's strings and lists are Python's too.
    let call = format!("main(*{})\n", json!([path, sources, cases, runs]));
    let script = format!("{}\n\n{call}", include_str!("../harness/runtime/seedjudge_screen.py"));
    let modules =
        MODULES.iter().filter(|(name, _)| name.contains("values") || name.contains("objects"));
    let modules = modules.map(|&(name, text)| (name, text.to_owned()));
    [(SCRIPT, script)].into_iter().chain(modules).collect()
}

fn case(case: &ScreeningCase) -> Value {
    let kind = match case.probe.map(|probe| &probe.action) {
        None => "script",
        Some(Action::Call(_)) => "call",
        Some(_) => "code",
    };
    let text = case.probe.and_then(|probe| probe.text(Language::Python)).unwrap_or_default();
    let text = textwrap::dedent(text);
    json!([kind, text.trim(), case.input, case.arguments, case.original_steps, case.output_bytes])
}
