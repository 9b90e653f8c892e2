//! One crate of the student's program, the teacher's tests and the runner. Each test file is a
//! module of the student's, where private items are in sight.

use super::doubts::{
    answered_names, code_in, hidden_item, mentions_any, offered_by, other_crate, tested_instead,
};
use super::items::{
    file_modules, holds_tests, is_for_tests, is_test, items_of, name_of, read, removed, rewritten,
};
use super::paths::{Names, STANDARD_MACROS, Student, fitted, imports_in, modules_in};
use super::solution::{holds_a_solution, solution_removed};
use super::{TESTS_FOLDER, module_name, sources, test_files};
use crate::harness::Assembly;
use crate::source::{file_name, folder};
use crate::syntax::Node;
use crate::unit_tests::{SELECTION_FILE, TestSuite};
use seedjudge_core::model::SourceFile;

/// As `cargo test` has them. A panic unwinds, or a test that should panic would end the program.
const FLAGS: [&str; 6] = [
    "--test",
    "-Cdebug-assertions=on",
    "-Coverflow-checks=on",
    "-Cpanic=unwind",
    "--cap-lints=allow",
    "-Clink-arg=-Wl,--wrap=main,--wrap=write,--wrap=pthread_create",
];

pub fn add_runner(assembly: &mut Assembly, suite: &TestSuite) {
    let root = assembly.program.units.first().cloned().unwrap_or("lib.rs".into());
    assembly.program.units = vec![root.clone()];
    assembly.problem_flags.retain(|flag| !flag.starts_with("--cap-lints="));
    assembly.flags.extend(FLAGS.map(String::from));
    let paths = assembly.program.files.iter().map(|file| file.path.clone());
    let own_files: Vec<_> = paths.filter(|path| path.ends_with(".rs")).collect();
    remove_own_tests(assembly, &own_files);
    add_data(assembly, suite);

    let (mut hosts, test_files) = (String::new(), test_files(suite));
    let names_in = |path: &String| -> Names {
        assembly.read(path, |tree| code_in(tree.root()).map(|it| name_of(it).into()).collect())
    };
    let students_items: Names = own_files.iter().flat_map(names_in).collect();
    let offered_in = |path: &String| assembly.read(path, |tree| offered_by(tree.root()));
    let offered: Names = own_files.iter().flat_map(offered_in).collect();
    let answered_in = |(_, text): (String, String)| read(&text, |it| answered_names(it, &offered));
    let answered: Names = sources(suite).flat_map(answered_in).collect();
    let is_reached = sources(suite).any(|(_, text)| read(&text, |it| mentions_any(it, &offered)));
    let (mut doubt, mut doubt_if_unbuilt, mut doubt_if_passed) = (None, None, None);
    for (number, (path, whole)) in test_files.iter().enumerate() {
        let has_solution = read(whole, holds_a_solution);
        let is_namesake =
            |it: &&String| file_name(it) == file_name(path) && it.starts_with(folder(&root));
        let host = own_files.iter().find(is_namesake).filter(|_| has_solution).unwrap_or(&root);
        let (name, outer) = (module_name(number), module_path(host, &root));
        let text = match has_solution {
            true => rewritten(whole, |file| solution_removed(whole, file)),
            false => whole.clone(),
        };
        let mut student = assembly.read(host, |tree| Student {
            modules: modules_in(tree.root()),
            imports: imports_in(tree.root()),
            is_one_module: !["lib.rs", "main.rs"].contains(&file_name(&root)),
        });
        student.modules.extend(assembly.read(&root, |tree| modules_in(tree.root())));
        doubt = doubt.or_else(|| read(&text, |file| hidden_item(file, &students_items)));
        if !suite.is_proven {
            doubt_if_unbuilt =
                doubt_if_unbuilt.or_else(|| other_crate(whole, &text, &student, &answered));
            if !is_reached {
                doubt_if_passed = doubt_if_passed.or_else(|| read(&text, tested_instead));
            }
        }
        let own: Names = read(&text, |file| items_of(file).map(|it| name_of(it).into()).collect());
        let module = format!("crate::{outer}{name}");
        let fit = |text: &str| rewritten(text, |file| fitted(text, file, &student, &module, &own));
        // Each test file has its own copy of the helpers, as each is a crate of its own to Cargo.
        let copies = format!("{name}/{TESTS_FOLDER}");
        for file in &suite.files {
            let bytes = match file.path.ends_with(".rs") {
                _ if file.path == *path => (fit(&text) + "\nuse super::*;\n").into_bytes(),
                true => fit(&String::from_utf8_lossy(&file.bytes)).into_bytes(),
                false => file.bytes.clone(),
            };
            assembly.put(&format!("{copies}{}", file.path), bytes);
        }
        let from_host = "../".repeat(host.matches('/').count()) + &copies + path;
        assembly.append(host, &format!("#[path = {from_host:?}] pub(crate) mod {name};"));
        hosts += &format!("({name:?}, {outer:?}),");
    }
    let runner = runner_source(assembly, &hosts)
        + &format!("const RUNS_IGNORED: bool = {};\n", !suite.is_students)
        + &format!("const DOUBT: Option<&str> = {doubt:?};\n")
        + &format!("const DOUBT_IF_PASSED: Option<&str> = {doubt_if_passed:?};\n")
        + &format!("const DOUBT_IF_UNBUILT: Option<&str> = {doubt_if_unbuilt:?};\n");
    let folder = folder(&root);
    assembly.put(&format!("{folder}seedjudge_runner.rs"), runner);
    assembly.append(&root, "#[path = \"seedjudge_runner.rs\"] mod seedjudge;");
    let control = format!("{STANDARD_MACROS}assert_eq!(1, 2)");
    assembly.append(&root, &format!("#[test] fn AAA_seedjudge_control() {{ {control} }}"));
}

/// Cargo runs tests in the folder above theirs, so they open `tests/input.txt`.
fn add_data(assembly: &mut Assembly, suite: &TestSuite) {
    for file in suite.files.iter().filter(|file| !file.path.ends_with(".rs")) {
        let path = format!("{}/{}", suite.folder, file.path).trim_start_matches('/').to_owned();
        assembly.program.data.retain(|own| own.path != path);
        assembly.program.data.push(SourceFile { path, bytes: file.bytes.clone() });
    }
}

fn runner_source(assembly: &Assembly, hosts: &str) -> String {
    let mut source = include_str!("runtime/runner.rs").to_owned();
    let is_2024 = assembly.program.edition.as_deref() >= Some("2024")
        || assembly.problem_flags.iter().any(|flag| flag.ends_with("2024"));
    if !is_2024 {
        // Compilers from before that edition do not know these forms.
        source = source
            .replace("unsafe extern", "extern")
            .replace("unsafe(no_mangle)", "no_mangle")
            .replace(
                "unsafe(link_section = \".init_array.00000\")",
                "link_section = \".init_array.00000\"",
            );
    }
    format!(
        "{source}const HOSTS: &[(&str, &str)] = &[{hosts}];
        const SELECTION_FILE: &str = {SELECTION_FILE:?};
        const TESTS_FOLDER: &str = {TESTS_FOLDER:?};
        const STANDARD_MACROS: &str = {STANDARD_MACROS:?};\n"
    )
}

/// Such as `shapes::grid::`, and empty for the root.
fn module_path(file: &str, root: &str) -> String {
    if file == root {
        return String::new();
    }
    let stem = file[folder(root).len()..].trim_end_matches(".rs").trim_end_matches("/mod");
    stem.replace('/', "::") + "::"
}

/// They would never be chosen, but one that does not build must cost nothing.
fn remove_own_tests(assembly: &mut Assembly, files: &[String]) {
    for path in files {
        let has_only_helpers = |name: &str| {
            let ends = [format!("/{name}.rs"), format!("/{name}/mod.rs")];
            let file =
                files.iter().find(|it| ends.iter().any(|end| format!("/{it}").ends_with(end)));
            file.is_some_and(|file| !assembly.read(file, |tree| holds_tests(tree.root())))
        };
        let is_own_test = |item: &Node| match (item.kind(), item.child("body")) {
            ("mod_item", Some(body)) => is_for_tests(*item) && holds_tests(body),
            ("mod_item", None) => is_for_tests(*item) && !has_only_helpers(name_of(*item)),
            _ => is_test(*item),
        };
        let text = assembly.text(path);
        let changed = rewritten(&text, |root| {
            root.descendants().filter(is_own_test).map(|it| removed(&text, it)).collect()
        });
        assembly.put(path, changed);
    }
}

/// Where the files of its `mod name;` may be. `is_root` says that no other file declares it.
pub fn module_files(path: &str, text: &str, is_root: bool) -> Vec<String> {
    let inside = match is_root || file_name(path) == "mod.rs" {
        true => folder(path).to_owned(),
        false => format!("{}/", path.trim_end_matches(".rs")),
    };
    let places = |name: String| [format!("{inside}{name}.rs"), format!("{inside}{name}/mod.rs")];
    file_modules(text).into_iter().flat_map(places).collect()
}
