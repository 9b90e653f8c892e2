//! Running one test of the teacher's file, which is a unit beside the student's.

use super::{HEADER, RUN};
use crate::harness::assembly::Assembly;
use crate::harness::test_file::{includes_of, regex};
use crate::harness::{Framework, Probe, TestFile, is_framework_file};
use crate::source::file_name;
use seedjudge_core::model::{Language, Program, SourceFile};

pub fn provide(assembly: &mut Assembly, file: &TestFile, probes: &[&Probe]) {
    let text = without_own_runner(&assembly.take_tests(file, probes, ""), file);
    assembly.provided.push(SourceFile { path: file.name.clone(), bytes: text.clone().into() });
    assembly.put(&file.name, text);
    file.support.iter().for_each(|it| assembly.put(&it.path, it.bytes.clone()));
}

/// The framework is built apart, and tests that are marked to be skipped for now all count.
fn without_own_runner(text: &str, file: &TestFile) -> String {
    let runner = r"^[ \t]*#\s*define\s+(CATCH_CONFIG_(MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT\w*).*|\bTEST_IGNORE\(\);";
    let mut text = regex(runner).replace_all(text, "").into_owned();
    for path in file.framework_headers() {
        text = text.replace(&format!("\"{path}\""), &format!("\"{}\"", file_name(&path)));
    }
    text
}

pub fn add(assembly: &mut Assembly, file: &TestFile, probes: &[&Probe]) {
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
    let run = format!("{RUN} {{ switch (seedjudge_number) {{\n{dispatch}}} }}");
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
    let added = [HEADER, (&unit, &text)];
    framework.files =
        added.map(|(path, text)| SourceFile { path: path.into(), bytes: text.into() }).into();
    framework.files.extend_from_slice(&file.support);
    framework.units = vec![unit];
    assembly.framework = Some(framework);
}
