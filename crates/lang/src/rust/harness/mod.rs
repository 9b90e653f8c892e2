//! The harness for Rust. Probes go in a module of the student's root, which sees its private items.

use super::Rust;
use crate::harness::assembly::{Assembly, file_name};
use crate::harness::probe::{Action, Probe};
use crate::harness::test_file::{TestFile, captures, regex, with_bodies};
use crate::harness::{FoundTests, Harness};
use crate::harness::{Framework, has_main};
use crate::source::Lexed;
use seedjudge_core::model::{Language, SourceFile};
use std::collections::BTreeSet;

/// Its attributes, and then its name.
const RUST_TEST: &str =
    r"(?:#\[[^\]]*\]\s*)*#\[test\]\s*(?:#\[[^\]]*\]\s*)*(?:pub\s+)?fn\s+(\w+)[^{]*\{";

impl Harness for Rust {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        add(assembly, probes);
    }

    fn fit_provided(&self, assembly: &mut Assembly) -> bool {
        let is_main = |file: &&SourceFile| file.path.ends_with(".rs") && has_main(file);
        if let Some(main) = assembly.provided.iter().find(is_main).map(|file| file.path.clone()) {
            let modules = captures(r"^\s*(?:pub\s+)?mod\s+(\w+)\s*;", &assembly.text(&main));
            assembly.rename_only_unit(modules.into_iter().map(|name| name + ".rs"));
            assembly.program.units = vec![main];
        }
        true
    }

    fn find_tests(&self, _text: &str, code: &str) -> FoundTests {
        Ok((Framework::Rust, with_bodies(RUST_TEST, code)))
    }
}

fn add(assembly: &mut Assembly, probes: &[&Probe]) {
    let root = assembly.program.units.first().cloned().unwrap_or("main.rs".into());
    assembly.program.units = vec![root.clone()];
    assembly.flags.extend(["--allow=dead_code".into(), "--allow=unused_imports".into()]);
    let renamed = regex(r"^((?:pub\s+)?fn\s+)main\b")
        .replace(&assembly.text(&root), "${1}students_main")
        .into_owned();
    assembly.put(&root, renamed);
    if probes.is_empty() {
        assembly.append(&root, "fn main() {}");
        return;
    }
    let mut dispatch = String::new();
    if let Some(file) = probes[0].test_file() {
        add_tests(assembly, &root, file, probes, &mut dispatch);
    } else {
        for probe in probes {
            let (number, text) = (probe.number, probe.text(Language::Rust).unwrap_or_default());
            let body = match probe.action {
                Action::Call(_) => {
                    format!(
                        "(&seedjudge::Returned({}\n)).seedjudge_json()",
                        text.trim().trim_end_matches(';')
                    )
                }
                _ => format!("{{ {text}\n}}; seedjudge::nothing()"),
            };
            let uses =
                imports_for(assembly, &root, text) + "use seedjudge::{AsDebug, AsJson, AsOpaque};";
            assembly.append_probe(&root, probe, &format!("#[allow(warnings)] fn seedjudge_probe_{number}() -> seedjudge::Text {{ {uses} {body} }}"));
            dispatch += &format!("{number} => seedjudge_probe_{number}(),\n");
        }
    }
    let runtime = include_str!("runtime/harness.rs");
    assembly.append(&root, &format!("#[allow(warnings)] mod seedjudge {{\n{runtime}}}"));
    let choice = format!("match number {{\n{dispatch}_ => seedjudge::nothing() }}");
    assembly.append(
        &root,
        &format!("#[allow(warnings)] fn main() {{ seedjudge::run(|number| {choice}) }}"),
    );
}

/// A function that `text` calls may be in one of the root's modules, and private there.
fn imports_for(assembly: &mut Assembly, root: &str, text: &str) -> String {
    let (root_text, mut imports) = (assembly.text(root), String::new());
    let called: BTreeSet<_> = captures(r"(?:^|[^\w.:])(\w+)\s*\(", text).into_iter().collect();
    let folder = &root[..root.len() - file_name(root).len()];
    for module in captures(r"^(?:pub\s+)?mod\s+(\w+)\s*;", &root_text) {
        let path = format!("{folder}{module}.rs");
        for name in &called {
            let (definition, code) =
                (regex(&format!(r"^(?:pub\S*\s+)?(fn\s+{name}\b)")), assembly.text(&path));
            if definition.is_match(&code) && !definition.is_match(&root_text) {
                assembly.put(&path, definition.replace(&code, "pub $1").as_bytes());
                imports += &format!("use crate::{module}::{name}; ");
            }
        }
    }
    imports
}

/// Without `--test` the student's own tests drop out, and each of the teacher's gets a function
/// that the root can call, whatever module it is in.
fn add_tests(
    assembly: &mut Assembly,
    root: &str,
    file: &TestFile,
    probes: &[&Probe],
    dispatch: &mut String,
) {
    let text = assembly.take_tests(file, probes, "loop {}");
    let is_2024 = assembly.program.edition.as_deref() >= Some("2024");
    let (no_mangle, extern_block) = if is_2024 {
        ("#[unsafe(no_mangle)]", "unsafe extern")
    } else {
        ("#[no_mangle]", "extern")
    };
    let (mut changed, mut copied, wanted) = (String::new(), 0, Probe::tests(probes));
    let code = Lexed::new(&text, Language::Rust).code;
    for (index, found) in regex(RUST_TEST).captures_iter(&code).enumerate() {
        let (Some(whole), name) = (found.get(0), &found[1]) else { continue };
        let head = &text[whole.range()];
        changed += &text[copied..whole.start()];
        if let Some((number, _)) = wanted.iter().find(|(_, wanted)| *wanted == index) {
            let expected = captures(r#"should_panic[^"\]]*("(?:[^"\\]|\\.)*")"#, head).pop();
            let panics = match head.contains("#[should_panic") {
                true => format!("Some({})", expected.unwrap_or("\"\"".into())),
                false => "None".into(),
            };
            let signature = format!("fn seedjudge_probe_{number}() -> crate::seedjudge::Text");
            changed +=
                &format!("{no_mangle} {signature} {{ crate::seedjudge::test({name}, {panics}) }} ");
            *dispatch += &format!(
                "{number} => unsafe {{ {extern_block} \"Rust\" {{ {signature}; }} seedjudge_probe_{number}() }},\n"
            );
        }
        changed += &regex(r"#\[(test|ignore|should_panic)[^\]\n]*\]").replace_all(head, "");
        copied = whole.end();
    }
    changed += &text[copied..];
    let changed = regex(r"^\s*extern crate \w+;")
        .replace_all(&changed, "")
        .replace("cfg(test)", "cfg(all())");
    let tests = format!("seedjudge_tests/{}", file.name);
    assembly.put(&tests, changed + "\nuse super::*;\n");

    // An integration test names the student's crate, whatever the student called it.
    let mut crates = captures(r"^\s*(?:pub\s+)?use\s+(?:::)?(\w+)", &code);
    let modules = captures(r"\bmod\s+(\w+)", &(assembly.text(root) + &code));
    let is_known = |name: &String| {
        ["std", "core", "alloc", "crate", "self", "super"].contains(&&**name)
            || modules.contains(name)
    };
    crates.retain(|name| !is_known(name) && !name.starts_with(char::is_uppercase));
    crates.sort();
    crates.dedup();
    let aliases: String =
        crates.iter().map(|name| format!("extern crate self as {name};\n")).collect();
    let path = "../".repeat(root.matches('/').count()) + &tests;
    assembly.append(
        root,
        &format!("{aliases}#[allow(warnings)] #[path = {path:?}] mod seedjudge_tests;"),
    );
}
