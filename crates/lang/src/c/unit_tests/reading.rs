//! Which framework a teacher's tests use, and where its own files are.

use super::blocks::Source;
use super::listing;
use crate::c::harness::includes_of;
use crate::source::patterns::regex;
use crate::source::{file_name, folder};
use crate::unit_tests::{Framework, SuiteFault, TestFolder, TestSuite, is_framework_file};
use seedjudge_core::model::{Language, SourceFile, is_header};

/// The framework that an `#include` of this path brings in.
pub fn framework_of(include: &str) -> Option<Framework> {
    match file_name(include) {
        "unity.h" | "unity_fixture.h" => Some(Framework::Unity),
        "doctest.h" => Some(Framework::Doctest),
        "gtest.h" | "gmock.h" => Some(Framework::GoogleTest),
        "catch.hpp" | "catch_amalgamated.hpp" => Some(Framework::Catch2),
        _ => include.contains("catch2/").then_some(Framework::Catch2),
    }
}

pub fn includes_in(suite: &TestSuite) -> Vec<String> {
    suite.sources().flat_map(|(_, text)| includes_of(&text)).collect()
}

pub fn read(language: Language, tests: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
    let mut suite = TestSuite::of(tests, language, Framework::Asserts);
    // A teacher's own file may be called `unity_tests.c`.
    let has_tests = |file: &SourceFile| {
        regex(r"^\s*(RUN_TEST\s*\(|(static )?void test)")
            .is_match(&String::from_utf8_lossy(&file.bytes))
    };
    let is_frameworks = |file: &SourceFile| {
        is_framework_file(&file.path)
            && !(file_name(&file.path).starts_with("unity_")
                && !is_header(&file.path)
                && has_tests(file))
    };
    let (own, files) = suite.files.into_iter().partition(is_frameworks);
    suite.files = files;
    let has = |language| suite.files.iter().any(|it| Language::of_file(&it.path) == Some(language));
    if !has(language) || language == Language::C && has(Language::Cpp) {
        return Ok(None);
    }
    let mut includes = includes_in(&suite);
    // A provided header may bring in the framework for them.
    let is_included = |file: &&SourceFile| {
        is_header(&file.path) && includes.iter().any(|it| file_name(it) == file_name(&file.path))
    };
    let headers: Vec<_> = tests.provided.iter().filter(is_included).collect();
    includes.extend(headers.iter().flat_map(|it| includes_of(&String::from_utf8_lossy(&it.bytes))));
    suite.framework = match includes.iter().find_map(|it| framework_of(it)) {
        Some(framework) => framework,
        None if includes.iter().any(|it| it.contains("assert")) => Framework::Asserts,
        None => return Ok(None),
    };
    suite.framework_files = framework_files(&suite, tests, own);
    refuse_unsupported(&suite, tests, &includes)?;
    match suite.framework {
        Framework::Asserts => listing::refuse_returned_results(&suite)?,
        Framework::Unity => check_unity(&suite)?,
        _ => {}
    }
    if suite.framework == Framework::Asserts && listing::from_source(&suite).is_empty() {
        let hint = "put the assertions in functions such as `void test_adds(void)`";
        return Err(SuiteFault::new("there is no test in it", hint));
    }
    Ok(Some(suite))
}

/// From where the tests include them, else from among the tests, else from `provide`.
fn framework_files(
    suite: &TestSuite,
    tests: &TestFolder,
    among: Vec<SourceFile>,
) -> Vec<SourceFile> {
    let names: &[&str] = match suite.framework {
        Framework::Unity => &["unity.h", "unity.c", "unity_internals.h", "unity_config.h"],
        Framework::Catch2 => &["catch.hpp", "catch_amalgamated.hpp", "catch_amalgamated.cpp"],
        Framework::Doctest => &["doctest.h"],
        _ => return Vec::new(),
    };
    let mut found = Vec::new();
    for (path, text) in suite.sources() {
        for include in includes_of(&text).iter().filter(|it| is_framework_file(it)) {
            let place = format!("{}{}", folder(path), folder(include));
            found.extend(names.iter().filter_map(|name| (tests.beside)(&format!("{place}{name}"))));
        }
    }
    found.extend(among.into_iter().chain(tests.provided_framework.iter().cloned()));
    let first = |name: &&str| {
        let file = found.iter().find(|it| file_name(&it.path) == *name)?;
        Some(SourceFile { path: (*name).to_owned(), bytes: file.bytes.clone() })
    };
    names.iter().filter_map(first).collect()
}

/// No driver speaks to these.
fn refuse_unsupported(
    suite: &TestSuite,
    tests: &TestFolder,
    includes: &[String],
) -> Result<(), SuiteFault> {
    if includes.iter().any(|it| file_name(it) == "unity_fixture.h") {
        let hint =
            "include unity.h, and write each test as a function such as `void test_adds(void)`";
        return Err(SuiteFault::new("Unity's fixture extension is not supported", hint));
    }
    let is_catch_1 = |file: &SourceFile| {
        regex(r"^ \* +Catch v1\.").is_match(&String::from_utf8_lossy(&file.bytes))
    };
    if suite.framework_files.iter().any(is_catch_1) {
        let hint = "replace catch.hpp with that of Catch2 2";
        return Err(SuiteFault::lacking("catch.hpp is Catch 1, which is not supported", hint));
    }
    let googletest = regex(r"^g(test|mock)(\.h|(-all)?\.cc)$");
    let copy = suite
        .files
        .iter()
        .chain(tests.provided.iter())
        .find(|it| googletest.is_match(file_name(&it.path)));
    if let Some(copy) = copy {
        let cause = format!("a copy of GoogleTest ({}) is not supported", copy.path);
        let hint = "leave it out of `tests` and `provide`, and install GoogleTest, such as Debian's libgtest-dev";
        return Err(SuiteFault::lacking(cause, hint));
    }
    Ok(())
}

fn check_unity(suite: &TestSuite) -> Result<(), SuiteFault> {
    let is_absent = |name: &&str| suite.framework_files.iter().all(|it| it.path != *name);
    if let Some(name) = ["unity.h", "unity.c"].into_iter().find(is_absent) {
        let hint = "put Unity's files where the tests include them from, or name them in `provide`";
        return Err(SuiteFault::lacking(format!("Unity's {name} is missing"), hint));
    }
    let has_main = |text: &str| super::teachers::main_of(&Source::new(text)).is_some();
    if suite.sources().filter(|(_, text)| has_main(text)).count() > 1 {
        let cause = "several of these files have a `main`, so they are several programs";
        return Err(SuiteFault::new(cause, "give each a [[group]] of its own"));
    }
    Ok(())
}
