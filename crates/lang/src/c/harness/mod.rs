//! The harness for C and C++. Probes go at the end of the student's own file, where its static
//! functions and its types are in sight.

mod test_file;

use super::CFamily;
use crate::harness::assembly::{Assembly, file_name};
use crate::harness::has_main;
use crate::harness::probe::{Action, Probe};
use crate::harness::test_file::{Framework, TestFile, includes_of, is_framework_file, regex};
use crate::harness::{FoundTests, Harness};
use seedjudge_core::model::{Language, Program, SourceFile};
use std::collections::BTreeMap;

const DECLARATIONS: &str = "seedjudge_harness.h";
const INCLUDE_DECLARATIONS: &str = "#include \"seedjudge_harness.h\"";
const RUN: &str = "SEEDJUDGE_EXTERN void seedjudge_run(int seedjudge_number)";

/// A header is included only for code that seems to need it, since it may clash with a student's
/// own `strlen` or `abs`.
const HEADERS: [(&str, &str); 10] = [
    ("stdio.h", r"\b(\w*printf|f?puts|putchar|\w*scanf|f?gets|getchar|FILE)\b"),
    ("stdlib.h", r"\b(malloc|calloc|realloc|free|exit|s?rand|atoi|abs)\s*\("),
    ("string.h", r"\b(str(len|n?cmp|n?cpy|cat|dup)|mem(set|cpy|cmp))\s*\("),
    ("stdbool.h", r"\b(true|false)\b"),
    ("stddef.h", r"\b(NULL|size_t)\b"),
    ("assert.h", r"\bassert\b"),
    ("limits.h", r"\b(U?INT|L?LONG)_M(AX|IN)\b"),
    ("iostream", r"\bstd::c(out|in|err)\b"),
    ("string", r"\bstd::string\b"),
    ("vector", r"\bstd::vector\b"),
];

impl Harness for CFamily {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        add(assembly, probes);
    }

    fn fit_provided(&self, assembly: &mut Assembly) -> bool {
        let own = add_provided_units(assembly);
        let is_main =
            |file: &SourceFile| assembly.program.units.contains(&file.path) && has_main(file);
        if assembly.provided.iter().any(is_main) {
            own.iter().for_each(|unit| set_main_aside(assembly, unit));
        }
        true
    }

    fn find_tests(&self, text: &str, code: &str) -> FoundTests {
        test_file::find(*self, text, code)
    }

    fn runs_tests_in(&self, other: Language) -> bool {
        matches!(other, Language::C | Language::Cpp)
    }
}

fn add(assembly: &mut Assembly, probes: &[&Probe]) {
    let tests = probes.first().and_then(|probe| probe.test_file());
    if let Some(file) = tests {
        let text = assembly.take_tests(file, probes, "");
        let text = without_own_runner(&text, file);
        assembly.provided.push(SourceFile { path: file.name.clone(), bytes: text.clone().into() });
        assembly.put(&file.name, text);
        file.support.iter().for_each(|it| assembly.put(&it.path, it.bytes.clone()));
    }
    let own = add_provided_units(assembly);
    for unit in assembly.program.units.clone() {
        set_main_aside(assembly, &unit);
    }
    let ending = assembly.program.language.id();
    let entry = format!("seedjudge_entry.{ending}");
    assembly.put(DECLARATIONS, include_str!("runtime/harness.h"));
    assembly.put("seedjudge_entry.h", include_str!("runtime/entry.h"));
    assembly.put(&entry, "#include \"seedjudge_entry.h\"\n");
    assembly.program.units.push(entry.clone());
    match tests {
        Some(file) => add_tests(assembly, file, probes),
        None if probes.is_empty() => assembly.put(&entry, "int main(void) { return 0; }\n"),
        None => add_snippets(assembly, own, &entry, probes),
    }
}

/// Returns the student's units. One that the teacher's code includes is no longer among them.
fn add_provided_units(assembly: &mut Assembly) -> Vec<String> {
    // A course's header is often included as a system's is: `<cs50.h>`.
    assembly.flags.extend(assembly.provided.first().map(|_| "-idirafter.".to_owned()));
    let language = assembly.program.language;
    let paths: Vec<_> = assembly.provided.iter().map(|file| file.path.clone()).collect();
    let stem = |path: &str| path.rsplit_once('.').map(|(stem, _)| stem.to_owned());
    let is_unit = |path: &&String| match Language::of_file(path) {
        Some(own) if own == language => true,
        // A library in C serves C++ too, unless it is also given in C++.
        Some(Language::C) => !paths.iter().any(|it| {
            stem(it) == stem(path) && it != *path && Language::of_file(it) == Some(language)
        }),
        _ => false,
    };
    let units: Vec<_> = paths.iter().filter(is_unit).cloned().collect();
    let included = units.iter().flat_map(|unit| includes_of(&assembly.text(unit)));
    let included = included.filter(|path| Language::of_file(path).is_some());
    let included: Vec<_> = included.map(|path| file_name(&path).to_owned()).collect();
    assembly.rename_only_unit(included.clone());
    let is_included = |unit: &String| included.iter().any(|name| name == file_name(unit));
    for unit in assembly.program.units.clone().iter().filter(|unit| is_included(unit)) {
        // In one unit with the teacher's, it cannot be the weaker of two.
        let renamed = regex(r"\bmain(\s*\()")
            .replace_all(&assembly.text(unit), "students_main$1")
            .into_owned();
        assembly.put(unit, renamed);
    }
    assembly.program.units.retain(|unit| !is_included(unit));
    let own = assembly.program.units.clone();
    assembly.program.units.extend(units.into_iter().filter(|unit| !is_included(unit)));
    own
}

/// The linker then prefers ours, and the compiler still treats this one as a `main`.
fn set_main_aside(assembly: &mut Assembly, unit: &str) {
    if regex(r"\bmain\s*\(").is_match(&assembly.text(unit)) {
        assembly.append(unit, "#pragma weak main");
    }
}

/// Each goes in the unit that defines what it calls, which may be static, or else beside `main`.
fn add_snippets(assembly: &mut Assembly, mut units: Vec<String>, entry: &str, probes: &[&Probe]) {
    units.sort_by_cached_key(|unit| !regex(r"\bmain\s*\(").is_match(&assembly.text(unit)));
    units.extend(assembly.program.units.first().filter(|_| units.is_empty()).cloned());
    let mut by_host = BTreeMap::<_, Vec<_>>::new();
    let (mut declarations, mut cases) = (String::new(), String::new());
    for &probe in probes {
        let host =
            assembly.defining(&units, probe.text(assembly.program.language).unwrap_or_default());
        by_host.entry(host.map_or(entry, |it| it)).or_default().push(probe);
        declarations += &format!("void seedjudge_probe_{}(void);\n", probe.number);
        // Here and not in the probe, since a piece of code may end with `return`.
        let end =
            if matches!(probe.action, Action::Code(_)) { "seedjudge_raw(\"null\");" } else { "" };
        cases += &format!("case {0}: seedjudge_probe_{0}(); {end} break;\n", probe.number);
    }
    by_host.into_iter().for_each(|(host, probes)| add_to_host(assembly, host, &probes));
    assembly.append(
        entry,
        &format!("{declarations}{RUN} {{ switch (seedjudge_number) {{\n{cases}}} }}"),
    );
}

fn add_to_host(assembly: &mut Assembly, host: &str, probes: &[&Probe]) {
    let language = assembly.program.language;
    let all: String = probes.iter().filter_map(|probe| probe.text(language)).collect();
    let mut start = String::from("#undef int\n#undef double\n");
    // The host cannot call what another unit defines without that unit's header.
    let mut seen: Vec<_> = includes_of(&assembly.text(host));
    let headers = assembly.program.files.iter().map(|file| &file.path).filter(|path| {
        regex(r"\.(h|hh|hpp|hxx)$").is_match(path) && !path.starts_with("seedjudge_")
    });
    let headers: Vec<_> = headers.collect();
    seen.extend(headers.iter().flat_map(|header| includes_of(&assembly.text(header))));
    for header in
        headers.iter().filter(|it| seen.iter().all(|seen| file_name(seen) != file_name(it)))
    {
        start += &format!("#include \"{}{header}\"\n", "../".repeat(host.matches('/').count()));
    }
    for (header, uses) in HEADERS {
        if (language == Language::Cpp || header.ends_with(".h")) && regex(uses).is_match(&all) {
            start += &format!("#include <{header}>\n");
        }
    }
    assembly.append(host, &format!("{start}{INCLUDE_DECLARATIONS}\n{STRICT}"));
    for probe in probes {
        let (number, text) = (probe.number, probe.text(language).unwrap_or_default());
        let body = match probe.action {
            Action::Call(_) => {
                format!("SEEDJUDGE_REPORT(({}\n));", text.trim().trim_end_matches(';'))
            }
            _ => format!("{text}\n;"),
        };
        assembly.append_probe(
            host,
            probe,
            &format!("void seedjudge_probe_{number}(void) {{ {body} }}"),
        );
    }
}

/// Old C lets a call to a missing function, or one with the wrong types, through with a warning.
const STRICT: &str = r#"#ifndef __cplusplus
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
#endif"#;

/// The framework is built apart, and tests that are marked to be skipped for now all count.
fn without_own_runner(text: &str, file: &TestFile) -> String {
    let runner = r"^[ \t]*#\s*define\s+(CATCH_CONFIG_(MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT\w*).*|\bTEST_IGNORE\(\);";
    let mut text = regex(runner).replace_all(text, "").into_owned();
    for path in file.framework_headers() {
        text = text.replace(&format!("\"{path}\""), &format!("\"{}\"", file_name(&path)));
    }
    text
}

fn add_tests(assembly: &mut Assembly, file: &TestFile, probes: &[&Probe]) {
    // Or a test made of `assert` could not fail.
    assembly.flags.push("-UNDEBUG".into());
    let mut dispatch = String::new();
    for (number, index) in Probe::tests(probes) {
        let name = &file.tests[index].name;
        let literal: String = name.bytes().map(|byte| format!("\\{byte:03o}")).collect();
        let function = if matches!(file.framework, Framework::Asserts | Framework::Unity) {
            name
        } else {
            "0"
        };
        dispatch += &format!("case {number}: seedjudge_test({function}, \"{literal}\"); break;\n");
    }
    let run =
        format!("{INCLUDE_DECLARATIONS}\n{RUN} {{ switch (seedjudge_number) {{\n{dispatch}}} }}");
    assembly.append(&file.name, &run);

    let own_header = file
        .support
        .iter()
        .map(|it| &it.path)
        .find(|path| file.framework_headers().iter().any(|header| file_name(header) == *path));
    let systems = includes_of(&file.text).into_iter().find(|it| is_framework_file(it));
    let header = own_header.cloned().or(systems).unwrap_or_default();
    let sources = file.support.iter().filter(|it| Language::of_file(&it.path).is_some());
    let sources: String = sources.map(|it| format!("#include \"{}\"\n", it.path)).collect();
    let runner = match file.framework {
        Framework::Asserts => include_str!("runtime/asserts.h"),
        Framework::Unity => include_str!("runtime/unity.h"),
        Framework::Doctest => include_str!("runtime/doctest.h"),
        _ => include_str!("runtime/catch2.h"),
    };
    let mut framework = Program::new(assembly.program.language);
    let unit = format!("seedjudge_framework.{}", framework.language.id());
    let text = runner.replace("#include FRAMEWORK\n", &format!("#include \"{header}\"\n{sources}"));
    let added = [(DECLARATIONS, include_str!("runtime/harness.h")), (&unit, &text)];
    framework.files =
        added.map(|(path, text)| SourceFile { path: path.into(), bytes: text.into() }).into();
    framework.files.extend_from_slice(&file.support);
    framework.units = vec![unit];
    assembly.framework = Some(framework);
}
