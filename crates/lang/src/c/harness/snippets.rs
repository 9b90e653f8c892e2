//! Calls and pieces of code. They go at the end of the student's own file, where its static
//! functions and its types are in sight.

use super::RUN;
use super::hosts::{Hosts, declared_static, left_out_hosts, says_static};
use super::includes_of;
use crate::c::build::left_out;
use crate::harness::assembly::Assembly;
use crate::harness::names::{Names, Uses, declared_in, defined_by, functions_in, functions_of};
use crate::harness::{Action, Probe};
use crate::source::file_name;
use crate::source::patterns::captures;
use crate::syntax::Node;
use seedjudge_core::model::{Language, is_header};
use std::collections::BTreeMap;

/// A header is included only for code that needs it, since it may clash with a student's own
/// `strlen` or `abs`.
const HEADERS: [(&str, &str); 10] = [
    ("stdio.h", r"\b(\w*printf|f?puts|putchar|\w*scanf|f?gets|getchar|FILE)\b"),
    ("stdlib.h", r"\b(malloc|calloc|realloc|free|exit|s?rand|atoi|abs)\s*\("),
    ("string.h", r"\b(str(?:len|n?cmp|n?cpy|cat|dup)|mem(?:set|cpy|cmp))\s*\("),
    ("stdbool.h", r"\b(true|false)\b"),
    ("stddef.h", r"\b(NULL|size_t)\b"),
    ("assert.h", r"\b(assert)\b"),
    ("limits.h", r"\b((?:U?INT|L?LONG)_M(?:AX|IN))\b"),
    ("iostream", r"\b(std::c(?:out|in|err))\b"),
    ("string", r"\b(std::string)\b"),
    ("vector", r"\b(std::vector)\b"),
];

/// Old C lets a call to a missing function, or one with the wrong types, through with a warning.
/// And `#define int long long` must not change what the teacher's `int` means.
const STRICT: &str = r#"#ifndef __cplusplus
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
#endif
#undef int
#undef double"#;

/// Each goes in the unit that suits it best, or else beside `main`.
pub fn add(assembly: &mut Assembly, mut units: Vec<String>, entry: &str, probes: &[&Probe]) {
    for path in left_out_hosts(assembly, &units, probes) {
        super::set_main_aside(assembly, &path);
        assembly.program.units.push(path.clone());
        units.push(path);
    }
    units.sort_by_cached_key(|unit| !assembly.has_main(unit));
    if units.is_empty() {
        units.push(assembly.program.units[0].clone());
    }
    let (student, hosts) = (Student::of(assembly, &units), Hosts::of(assembly, &units));
    // The build makes a unit of such a source if nothing turns out to include it.
    let left_out: Vec<_> =
        left_out::of(&assembly.program).iter().map(|it| it.path.clone()).collect();
    for path in left_out {
        if assembly.has_main(&path) {
            assembly.append(&path, "#pragma weak main");
        }
    }
    let mut by_host = BTreeMap::<_, Vec<_>>::new();
    let (mut declarations, mut cases) = (String::new(), String::new());
    for &probe in probes {
        let text = probe.text(assembly.program.language).unwrap_or_default();
        let uses = Uses::of(text, assembly.program.language);
        let host = hosts.best_for(&uses, |name| student.prototypes.contains_key(name));
        by_host.entry(host).or_default().push(probe);
        declarations += &format!("void seedjudge_probe_{}(void);\n", probe.number);
        // Here and not in the probe, since a piece of code may end with `return`.
        let end =
            if matches!(probe.action, Action::Code(_)) { "seedjudge_raw(\"null\");" } else { "" };
        cases += &format!("case {0}: seedjudge_probe_{0}(); {end} break;\n", probe.number);
    }
    by_host.into_iter().for_each(|(host, probes)| add_to_host(assembly, &student, host, &probes));
    assembly.append(
        entry,
        &format!("{declarations}{RUN} {{ switch (seedjudge_number) {{\n{cases}}} }}"),
    );
}

/// What the student's code has, before any probe is added to it.
struct Student {
    names: Names,
    functions: Names,
    /// By the name of each function that another unit can call.
    prototypes: BTreeMap<String, String>,
}

impl Student {
    fn of(assembly: &Assembly, units: &[String]) -> Self {
        let prototype = |function: Node| {
            let head = function.text().strip_suffix(function.child("body")?.text())?;
            let is_shared = function.parent()?.parent().is_none() && !says_static(function);
            let name = function.function_name()?.to_owned();
            (is_shared && !head.contains("::")).then(|| (name, format!("{head};")))
        };
        let prototypes_in = |path: &String| -> Vec<_> {
            assembly.read(path, |tree| {
                let internal = declared_static(tree);
                let all = functions(tree.root()).filter_map(prototype);
                all.filter(|(name, _)| !internal.contains(name)).collect()
            })
        };
        // The host may include these after all, and a default argument cannot be given twice.
        let left_out = left_out::of(&assembly.program).into_iter();
        let prototypes = left_out
            .flat_map(|file| prototypes_in(&file.path))
            .filter(|(_, text)| !text.trim_end_matches(';').contains(['=', ';']))
            .chain(units.iter().flat_map(prototypes_in));
        Self {
            names: defined_by(&assembly.program.files, None).unwrap_or_default(),
            functions: functions_of(&assembly.program.files),
            prototypes: prototypes.collect(),
        }
    }
}

fn functions(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.descendants().filter(|node| node.is_function())
}

fn add_to_host(assembly: &mut Assembly, student: &Student, host: &str, probes: &[&Probe]) {
    let language = assembly.program.language;
    let all = probes.iter().filter_map(|probe| probe.text(language));
    let all = all.collect::<Vec<_>>().join(";\n");
    let mut undeclared = Uses::of(&all, language).all;
    let own_headers = own_headers(assembly, host, &mut undeclared);
    let library_headers = library_headers(assembly, student, &all);
    let global: Names = assembly.read(host, |tree| functions_in(tree).collect());
    let namespaces: BTreeMap<_, _> =
        assembly.read(host, |tree| functions(tree.root()).filter_map(in_namespace).collect());
    assembly.append(host, &format!("{own_headers}{library_headers}{STRICT}"));
    for probe in probes {
        let (number, text) = (probe.number, probe.text(language).unwrap_or_default());
        let uses = Uses::of(text, language);
        let is_only_one = uses.all.intersection(&student.names).count() == 1;
        let (mut prototypes, mut usings) = (String::new(), String::new());
        for name in &uses.called {
            let is_tested = is_only_one || probe.needs.functions.contains(name);
            if global.contains(name) {
                // Or `std::max` would be chosen where it fits the arguments better.
                if is_tested && language == Language::Cpp {
                    usings += &format!("using ::{name}; ");
                }
            } else if let Some(namespace) = namespaces.get(name) {
                usings += &format!("using {namespace}{name}; ");
            } else if undeclared.contains(name) {
                prototypes += student.prototypes.get(name).map_or("", String::as_str);
            }
        }
        let body = match probe.action {
            Action::Call(_) => {
                format!("SEEDJUDGE_REPORT(({}\n));", text.trim().trim_end_matches(';'))
            }
            _ => format!("{text}\n;"),
        };
        let function = format!("void seedjudge_probe_{number}(void) {{ {usings}{body} }}\n");
        let text = format!("{prototypes}\n{}", without_macros(&uses.declared, &function));
        assembly.append_probe(host, probe, &text);
    }
}

/// A function's name and its namespace, such as `::util::`, if that has a name.
fn in_namespace(function: Node) -> Option<(String, String)> {
    let mut path = String::new();
    for outer in function.ancestors() {
        match (outer.kind(), outer.child("name")) {
            ("namespace_definition", Some(name)) => path = format!("{}::{path}", name.text()),
            ("field_declaration_list", _) => return None,
            _ => {}
        }
    }
    let is_member = function.child("declarator")?.text().split('(').next()?.contains("::");
    let name = function.function_name()?.to_owned();
    (!path.is_empty() && !is_member).then(|| (name, format!("::{path}")))
}

/// The teacher's headers, and those of the student's that declare a name which the host lacks. Any
/// other may be left over from an older version. Takes what is then in sight out of `undeclared`.
fn own_headers(assembly: &Assembly, host: &str, undeclared: &mut Names) -> String {
    if undeclared.is_empty() {
        return String::new();
    }
    let mut headers: Vec<_> = assembly.program.files.iter().map(|file| &*file.path).collect();
    headers.retain(|path| is_header(path) && !path.starts_with("seedjudge_"));
    let in_use: Vec<_> = assembly.program.files.iter().map(|it| assembly.text(&it.path)).collect();
    let in_use: Vec<_> = in_use.iter().flat_map(|text| includes_of(text)).collect();
    let is_provided = |path: &str| assembly.provided.iter().any(|file| file.path == path);
    let is_in_use = |path: &str| in_use.iter().any(|it| file_name(it) == file_name(path));
    // From the end: the teacher's, then those that no other header includes.
    let in_headers: Vec<_> =
        headers.iter().flat_map(|it| includes_of(&assembly.text(it))).collect();
    let is_inner = |path: &str| in_headers.iter().any(|it| file_name(it) == file_name(path));
    headers.sort_by_key(|path| (is_provided(path), !is_inner(path), is_in_use(path)));
    let (mut lines, mut in_sight) = (String::new(), vec![host]);
    loop {
        while let Some(path) = in_sight.pop() {
            *undeclared = &*undeclared - &assembly.read(path, declared_in);
            for included in includes_of(&assembly.text(path)) {
                in_sight.extend(headers.extract_if(.., |it| file_name(it) == file_name(&included)));
            }
        }
        let is_needed = |path: &&str| {
            is_provided(path) || !assembly.read(path, declared_in).is_disjoint(undeclared)
        };
        let Some(index) = headers.iter().rposition(is_needed) else { return lines };
        let header = headers.remove(index);
        lines += &format!("#include \"{}{header}\"\n", "../".repeat(host.matches('/').count()));
        in_sight.push(header);
    }
}

fn library_headers(assembly: &Assembly, student: &Student, code: &str) -> String {
    let mut lines = String::new();
    for (header, uses) in HEADERS {
        let is_needed = captures(uses, code).iter().any(|name| !student.functions.contains(name));
        if is_needed && (assembly.program.language == Language::Cpp || header.ends_with(".h")) {
            lines += &format!("#include <{header}>\n");
        }
    }
    // `#define size 10` would rewrite the library, whose names are in lower case.
    let mut macros = Names::new();
    for file in &assembly.program.files {
        macros.extend(captures(r"^\s*#\s*define\s+([a-z]\w*)", &assembly.text(&file.path)));
    }
    // Its headers are there to define these.
    macros.retain(|name| !["bool", "true", "false", "assert"].contains(&name.as_str()));
    without_macros(&macros, &lines)
}

/// `lines`, out of the reach of any macro with one of these names.
fn without_macros(names: &Names, lines: &str) -> String {
    let (mut before, mut after) = (String::new(), String::new());
    for name in names {
        before += &format!("#pragma push_macro(\"{name}\")\n#undef {name}\n");
        after += &format!("#pragma pop_macro(\"{name}\")\n");
    }
    format!("{before}{lines}{after}")
}
