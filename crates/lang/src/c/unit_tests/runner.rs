//! A program as a runner: the teacher's tests as units beside the student's, and a framework's driver.

use super::blocks::Source;
use super::listing::{plain_name, run_by_name};
use super::reading::{framework_of, includes_in};
use super::{literal, students, teachers};
use crate::c::build::channel;
use crate::c::harness::{add_header, add_provided_units, includes_of, set_main_aside};
use crate::harness::Assembly;
use crate::harness::names::{Names, functions_of, words};
use crate::source::file_name;
use crate::source::patterns::regex;
use crate::syntax::grammar_for;
use crate::unit_tests::{Framework, TestSuite};
use seedjudge_core::model::{Language, Program, SourceFile};

pub fn add(assembly: &mut Assembly, suite: &TestSuite) {
    students::leave_out_own_tests(assembly);
    let mut teachers_words = Names::new();
    suite.sources().for_each(|(_, text)| teachers_words.extend(words(&text)));
    add_tests(assembly, suite);
    let own = own_functions(assembly);
    students::rename(assembly, &(&plain_functions(suite) & &own));
    if own.contains("__assert_fail") {
        let why = literal("it redefines `__assert_fail`, which `assert` calls");
        assembly.flags.push(format!("-DSEEDJUDGE_FORGERY={why}"));
    }
    students::watch_macros(assembly, &teachers_words);
    add_units(assembly, suite);
    add_entry(assembly);

    add_header(assembly);
    // They come last, so that they are not read for the student's functions.
    suite.framework_files.iter().for_each(|it| assembly.put(&it.path, it.bytes.clone()));
    assembly.put(channel::HEADER.0, channel::HEADER.1);
    assembly.put(teachers::USUAL_HEADERS.0, teachers::USUAL_HEADERS.1);
    // With `NDEBUG`, a test made of `assert` could not fail.
    assembly
        .flags
        .extend(["-UNDEBUG", "-include", channel::HEADER.0, channel::FLAG].map(String::from));
    if suite.language == Language::Cpp {
        // With line tables, the linker says which test uses a missing method.
        assembly.flags.extend(["-gdwarf-4", "-g1"].map(String::from));
    }
    assembly
        .flags
        .extend(libraries(suite, assembly.program.language).into_iter().map(String::from));
    assembly.framework = Some(driver(suite, assembly.program.language, &teachers_words));
}

fn add_tests(assembly: &mut Assembly, suite: &TestSuite) {
    for file in &suite.files {
        assembly.program.units.retain(|unit| *unit != file.path);
        assembly.provided.retain(|it| it.path != file.path);
        assembly.provided.push(file.clone());
    }
    assembly.own_units = assembly.program.units.len();
    for file in &suite.files {
        assembly.put(&file.path, file.bytes.clone());
    }
    // Tests open their data from their own folder, or from the one above it.
    for file in suite.files.iter().filter(|it| grammar_for(&it.path).is_none()) {
        let above = (!suite.folder.is_empty()).then(|| format!("{}/{}", suite.folder, file.path));
        for path in above.into_iter().chain([file.path.clone()]) {
            assembly.program.data.retain(|it| it.path != path);
            assembly.program.data.push(SourceFile { path, bytes: file.bytes.clone() });
        }
    }
    let run = run_by_name(suite);
    for (path, text) in suite.sources() {
        let text = teachers::fitted(&text, suite, &run);
        assembly.put(path, teachers::with_found_includes(&text, suite, &assembly.program.files));
    }
}

/// The teacher's functions without parameters, such as tests and `setUp`.
fn plain_functions(suite: &TestSuite) -> Names {
    let mut names = Names::new();
    for (_, text) in suite.sources() {
        let source = Source::new(&text);
        names.extend(
            source.blocks().iter().filter_map(|it| plain_name(&source, it)).map(str::to_owned),
        );
    }
    names.remove("main");
    names
}

fn own_functions(assembly: &Assembly) -> Names {
    let own = students::own_files(assembly);
    let files = assembly.program.files.iter().filter(|file| own.contains(&file.path));
    functions_of(&files.cloned().collect::<Vec<_>>())
}

/// One `main` of the teacher's may drive the tests. Every other is set aside.
fn add_units(assembly: &mut Assembly, suite: &TestSuite) {
    add_provided_units(assembly);
    let included = includes_in(suite);
    let mut driver = None;
    for (path, _) in suite.sources().filter(|(path, _)| Language::of_file(path).is_some()) {
        if included.iter().any(|it| file_name(it) == file_name(path)) {
            continue;
        }
        // Tests in C++ serve a program in C too.
        if assembly.program.units.iter().all(|unit| unit != path) {
            assembly.program.units.push(path.to_owned());
        }
        let text = assembly.text(path);
        let drives = match suite.framework {
            Framework::Asserts => false,
            Framework::Unity => !run_by_name(suite).is_empty(),
            _ => text.contains("seedjudge_run_tests"),
        };
        if drives && driver.is_none() && teachers::main_of(&Source::new(&text)).is_some() {
            driver = Some(path);
        }
        assembly.append(path, &teachers::control(suite.framework));
    }
    for unit in assembly.program.units.clone().iter().filter(|unit| Some(unit.as_str()) != driver) {
        set_main_aside(assembly, unit);
    }
}

fn add_entry(assembly: &mut Assembly) {
    let own = students::own_files(assembly);
    let names: Vec<_> = own.iter().map(|path| file_name(path)).collect();
    let text = format!(
        "const char *seedjudge_own_files(void) {{ return {}; }}\nint seedjudge_program_can_skip(void) {{ return {}; }}\n",
        literal(&names.join("\n")),
        u8::from(students::can_skip(assembly)),
    );
    let entry = format!("seedjudge_entry.{}", assembly.program.language.id());
    assembly.put(&entry, text);
    assembly.program.units.push(entry);
}

/// Catch2 3, where it is the machine's headers and library.
fn needs_catch_library(suite: &TestSuite) -> bool {
    suite.framework == Framework::Catch2
        && suite.framework_files.is_empty()
        && includes_in(suite).iter().all(|it| file_name(it) != "catch.hpp")
}

fn libraries(suite: &TestSuite, language: Language) -> Vec<&'static str> {
    let mut libraries = Vec::new();
    if suite.framework == Framework::GoogleTest {
        let has_mocks = suite
            .sources()
            .any(|(_, text)| includes_of(&text).iter().any(|it| it.contains("gmock")));
        libraries.extend(has_mocks.then_some("-lgmock"));
        libraries.extend(["-lgtest", "-pthread"]);
    }
    libraries.extend(needs_catch_library(suite).then_some("-lCatch2"));
    if (suite.language, language) == (Language::Cpp, Language::C) {
        libraries.extend(["-lstdc++", "-lm"]);
    }
    libraries
}

/// It holds nothing of one student's or one suite's, so it is compiled once for them all.
fn driver(suite: &TestSuite, language: Language, teachers_words: &Names) -> Program {
    let (text, language) = match suite.framework {
        Framework::Asserts => (include_str!("runtime/asserts.h"), language),
        Framework::Unity => (include_str!("runtime/unity.h"), language),
        Framework::Doctest => (include_str!("runtime/doctest.h"), Language::Cpp),
        Framework::GoogleTest => (include_str!("runtime/googletest.h"), Language::Cpp),
        _ => (include_str!("runtime/catch2.h"), Language::Cpp),
    };
    let mut headers: Vec<_> = suite.framework_files.iter().map(|it| it.path.clone()).collect();
    if needs_catch_library(suite) {
        headers.push("catch2/catch_all.hpp".into());
    } else if headers.is_empty() {
        let is_main_header = |it: &String| framework_of(file_name(it)) == Some(suite.framework);
        headers.extend(includes_in(suite).into_iter().find(is_main_header));
    }
    let includes: String = headers.iter().map(|it| format!("#include \"{it}\"\n")).collect();
    let death_test = regex(r"^(EXPECT|ASSERT)_(DEBUG_)?(DEATH|EXIT)");
    let mut start = format!(
        "#include \"{}\"\n#define SEEDJUDGE_HAS_DEATH_TESTS {}\n",
        channel::HEADER.0,
        u8::from(teachers_words.iter().any(|it| death_test.is_match(it))),
    );
    start += &format!("#define SEEDJUDGE_RUNS_SWITCHED_OFF {}\n", u8::from(!suite.is_students));
    // It changes Catch2's interfaces, so both sides must have it.
    if teachers_words.contains("CATCH_CONFIG_ENABLE_BENCHMARKING") {
        start += "#define CATCH_CONFIG_ENABLE_BENCHMARKING\n";
    }
    let text = start + &text.replace("#include FRAMEWORK\n", &includes);
    let unit = format!("seedjudge_framework.{}", language.id());
    let mut program = Program::new(language);
    let added = [channel::HEADER, (&unit, &text)];
    program.files =
        added.map(|(path, text)| SourceFile { path: path.into(), bytes: text.into() }).into();
    program.files.extend_from_slice(&suite.framework_files);
    program.units = vec![unit];
    program
}
