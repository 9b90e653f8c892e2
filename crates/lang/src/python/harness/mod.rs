//! The harness for Python: a script of ours that loads the student's modules.

use super::Python;
use crate::harness::Harness;
use crate::harness::assembly::Assembly;
use crate::harness::probe::{Action, Probe};
use crate::python::build::HARNESS_SCRIPT;
use crate::source::file_name;
use seedjudge_core::model::Language;
use serde_json::{Map, Value, json};

/// What the script imports.
pub(super) const MODULES: [(&str, &str); 9] = [
    ("seedjudge_doubts.py", include_str!("runtime/seedjudge_doubts.py")),
    ("seedjudge_failures.py", include_str!("runtime/seedjudge_failures.py")),
    ("seedjudge_modules.py", include_str!("runtime/seedjudge_modules.py")),
    ("seedjudge_names.py", include_str!("runtime/seedjudge_names.py")),
    ("seedjudge_objects.py", include_str!("runtime/seedjudge_objects.py")),
    ("seedjudge_script.py", include_str!("runtime/seedjudge_script.py")),
    ("seedjudge_snippets.py", include_str!("runtime/seedjudge_snippets.py")),
    ("seedjudge_top_level.py", include_str!("runtime/seedjudge_top_level.py")),
    ("seedjudge_values.py", include_str!("runtime/seedjudge_values.py")),
];

impl Harness for Python {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        add(assembly, probes);
    }

    /// With probes, only our script is compiled.
    fn harness_checks_own_code(&self, _flags: &[String]) -> bool {
        false
    }

    fn fit_provided(&self, assembly: &mut Assembly) -> bool {
        let main = assembly.provided.iter().find(|file| file_name(&file.path) == "main.py");
        if let Some(path) = main.map(|file| file.path.clone()) {
            run_script(assembly, &path);
        }
        true
    }
}

fn add(assembly: &mut Assembly, probes: &[&Probe]) {
    // The check of its syntax needs no `main`.
    if probes.is_empty() {
        return;
    }
    let step = |probe: &&Probe| {
        let text = textwrap::dedent(probe.text(Language::Python).unwrap_or_default());
        let text = text.trim();
        let kind = if matches!(probe.action, Action::Call(_)) { "call" } else { "code" };
        (probe.number.to_string(), json!([kind, text]))
    };
    add_script(assembly, "", probes.iter().map(step).collect());
}

/// Runs the teacher's script, whose imports find the student's modules.
fn run_script(assembly: &mut Assembly, path: &str) {
    add_script(assembly, path, Map::from_iter([(String::new(), json!(["script", ""]))]));
}

fn add_script(assembly: &mut Assembly, teachers_file: &str, probes: Map<String, Value>) {
    let is_own = |path: &&String| {
        path.ends_with(".py") && assembly.provided.iter().all(|file| file.path != **path)
    };
    let entry = assembly.program.units.first();
    let others = assembly.program.files.iter().map(|file| &file.path).filter(is_own);
    let own: Vec<_> = entry.into_iter().chain(others.filter(|path| Some(*path) != entry)).collect();
    // JSON's strings, lists and objects are Python's too.
    let call = format!("main({}, {}, {})\n", json!(own), json!(teachers_file), json!(probes));
    assembly
        .put(HARNESS_SCRIPT, format!("{}\n\n{call}", include_str!("runtime/seedjudge_harness.py")));
    for (path, text) in MODULES {
        assembly.put(path, text);
    }
    assembly.program.units = vec![HARNESS_SCRIPT.to_owned()];
}
