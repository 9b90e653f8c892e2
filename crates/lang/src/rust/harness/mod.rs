//! The harness for Rust. Probes go in the student's root, where its private items are in sight.

mod modules;

use super::Rust;
use crate::harness::names::Uses;
use crate::harness::{Action, Assembly, Harness, Probe};
use crate::source::Sources;
use crate::syntax::{Splice, Tree, spliced};
use seedjudge_core::model::Language;

/// What makes a lint an error, as a flag's start or as an attribute.
const STRICT_FLAGS: [&str; 4] = ["-D", "-F", "--deny", "--forbid"];
const STRICT_ATTRIBUTES: [&str; 2] = ["deny", "forbid"];

impl Harness for Rust {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        let root = assembly.program.units.first().cloned().unwrap_or("main.rs".into());
        assembly.program.units = vec![root.clone()];
        assembly.flags.extend(["--allow=dead_code".into(), "--allow=unused_imports".into()]);
        if probes.is_empty() {
            if !assembly.has_main(&root) {
                assembly.append(&root, "fn main() {}");
            }
            return;
        }
        if is_strict(assembly, &root) {
            assembly.problem_flags.retain(|flag| !flag.starts_with("--cap-lints="));
            assembly.flags.push("--cap-lints=warn".into());
        }
        assembly.put(&root, spliced(&assembly.text(&root), &assembly.read(&root, main_renamed)));
        let arms = add_snippets(assembly, &root, probes);
        let runtime = include_str!("runtime/harness.rs");
        assembly.append(&root, &format!("#[allow(warnings)] mod seedjudge {{\n{runtime}}}"));
        let choice = format!("match seedjudge_number {{\n{arms}_ => seedjudge::nothing() }}");
        let main = format!("fn main() {{ seedjudge::run(|seedjudge_number| {choice}) }}");
        assembly.append(&root, &format!("#[allow(warnings)] {main}"));
    }

    fn fit_provided(&self, assembly: &mut Assembly) -> bool {
        let mut provided = assembly.provided.iter().map(|file| &file.path);
        if let Some(main) =
            provided.find(|it| it.ends_with(".rs") && assembly.has_main(it)).cloned()
        {
            let modules: Vec<_> = assembly.read(&main, |tree| {
                let items = tree.root().children();
                let in_files =
                    items.filter(|it| it.kind() == "mod_item" && it.child("body").is_none());
                in_files.filter_map(|it| Some(format!("{}.rs", it.child("name")?.text()))).collect()
            });
            assembly.rename_only_unit(modules);
            assembly.program.units = vec![main];
        }
        true
    }
}

/// Lints are capped only then, since an argument too large for its type should stay an error.
fn is_strict(assembly: &Assembly, root: &str) -> bool {
    let is_strict_flag = |flag: &String| STRICT_FLAGS.iter().any(|it| flag.starts_with(it));
    assembly.problem_flags.iter().any(is_strict_flag)
        || assembly.read(root, |tree| STRICT_ATTRIBUTES.iter().any(|it| tree.root().has_token(it)))
}

/// With the calls by which it starts itself again.
fn main_renamed(tree: &Tree) -> Vec<Splice> {
    let callees = tree.root().descendants().filter(|node| node.field() == Some("function"));
    let names = Rust.mains(tree).into_iter().chain(callees.filter(|it| it.text() == "main"));
    names.map(|name| Splice::new(name.bytes(), "seedjudge_main")).collect()
}

/// Returns the arms of a `match` that call them.
fn add_snippets(assembly: &mut Assembly, root: &str, probes: &[&Probe]) -> String {
    let texts = probes.iter().map(|probe| probe.text(Language::Rust).unwrap_or_default());
    let texts: Vec<_> = texts.map(|text| (text, Uses::of(text, Language::Rust))).collect();
    // Any other name in lower case is a variable or a method.
    let items = |uses: &Uses| {
        let types = uses.all.iter().filter(|name| name.starts_with(char::is_uppercase));
        types.chain(&uses.called).cloned().collect::<Vec<_>>()
    };
    let paths = modules::expose(assembly, root, texts.iter().flat_map(|it| items(&it.1)).collect());
    let mut arms = String::new();
    for (probe, (text, uses)) in probes.iter().zip(&texts) {
        let mut imports =
            String::from("use seedjudge::{AsDebug as _, AsJson as _, AsOpaque as _};");
        for (_, path) in paths.iter().filter(|(name, _)| items(uses).contains(name)) {
            imports += &format!(" use {path};");
        }
        let body = match probe.action {
            Action::Call(_) => {
                let call = text.trim().trim_end_matches(';');
                format!("(&seedjudge::Returned({call}\n)).seedjudge_json()")
            }
            _ => format!("{{ {text}\n}}; seedjudge::nothing()"),
        };
        let name = format!("seedjudge_probe_{}", probe.number);
        let function = format!("fn {name}() -> seedjudge::Text {{ {imports} {body} }}");
        assembly.append_probe(root, probe, &format!("#[allow(warnings)] {function}"));
        arms += &format!("{} => {name}(),\n", probe.number);
    }
    arms
}
