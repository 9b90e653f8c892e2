//! The changes that fit a teacher's file to the runner. Its lines keep their numbers.

use super::blocks::{Block, Source, line_ends};
use super::listing::{TEST_MACRO, test_functions};
use super::reading::framework_of;
use crate::source::file_name;
use crate::source::patterns::regex;
use crate::syntax::{Splice, spliced};
use crate::unit_tests::{Framework, TestSuite};
use regex_lite::Captures;
use seedjudge_core::model::SourceFile;
use std::collections::BTreeSet;

/// A framework's implementation includes these, and tests come to rely on that.
pub const USUAL_HEADERS: (&str, &str) = (
    "seedjudge_usual.h",
    "#include <algorithm>\n#include <cmath>\n#include <cstring>\n#include <fstream>\n#include <iomanip>\n\
    #include <iostream>\n#include <map>\n#include <set>\n#include <sstream>\n#include <vector>\n",
);

pub fn main_of(source: &Source) -> Option<Block> {
    let head = regex(r"\bmain\s*\(");
    source.blocks().into_iter().find(|it| !it.is_method && head.is_match(source.head_of(it)))
}

/// `run` has the functions that a `RUN_TEST` names.
pub fn fitted(text: &str, suite: &TestSuite, run: &BTreeSet<String>) -> String {
    let source = Source::new(text);
    let replace = |pattern: &str, with: &str| -> Vec<_> {
        let splice = |it: regex_lite::Match| {
            Splice::new(it.range(), with.to_owned() + &line_ends(it.as_str()))
        };
        regex(pattern).find_iter(&source.code).map(splice).collect()
    };
    let registered = || {
        let register = |(name, block): (String, Block)| {
            Splice::insert(block.body.end + 1, format!(" SEEDJUDGE_FUNCTION({name})"))
        };
        // A student switches a test off by taking its call out of `main`.
        let needs_a_call = suite.is_students && main_of(&source).is_some();
        let is_on = |(name, _): &(String, Block)| !needs_a_call || is_used(&source, name);
        test_functions(&source, run).into_iter().filter(is_on).map(register).collect::<Vec<_>>()
    };
    let ignores = || if suite.is_students { Vec::new() } else { plain_ignores(&source) };
    let splices = match suite.framework {
        Framework::Asserts => registered(),
        Framework::Unity if run.is_empty() => [registered(), ignores()].concat(),
        Framework::Unity => ignores(),
        Framework::GoogleTest => replace(r"\bRUN_ALL_TESTS\b", "seedjudge_run_tests"),
        Framework::Doctest if suite.is_students => {
            main_up_to(&source, "doctest").into_iter().collect()
        }
        Framework::Doctest => {
            let switches = replace(r"\bdoctest::skip\s*\(\s*(true\s*)?\)", "doctest::skip(false)");
            switches.into_iter().chain(main_up_to(&source, "doctest")).collect()
        }
        _ => main_up_to(&source, "Catch").into_iter().collect(),
    };
    let text = with_test_macros_joined(&without_implementation(&spliced(text, &splices)));
    // The other style starts the program again, with no grader to speak to.
    regex(r#"(death_test_style\W+)"threadsafe""#).replace_all(&text, "$1\"fast\"").into_owned()
}

/// Whether the name stands anywhere but after its type, as it does where it is declared.
fn is_used(source: &Source, name: &str) -> bool {
    let mentions = regex(r"(\b(?:void|int|bool)\s+)?\b(\w+)");
    mentions.captures_iter(&source.code).any(|it| &it[2] == name && it.get(1).is_none())
}

/// On one line, the body of a macro that makes tests can be replaced like any other.
fn with_test_macros_joined(text: &str) -> String {
    let join = |found: &Captures| found[0].replace("\\\n", " ") + &line_ends(&found[0]);
    TEST_MACRO.replace_all(text, join).into_owned()
}

/// The framework is built apart, once for the class.
pub fn without_implementation(text: &str) -> String {
    let pattern =
        r"^[ \t]*#\s*define\s+(CATCH_CONFIG_(MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT(_WITH_MAIN)?)\b";
    let instead = match text.contains("CATCH_REGISTER_") {
        true => "#define CATCH_CONFIG_EXTERNAL_INTERFACES".to_owned(),
        false => format!("#include \"{}\"", USUAL_HEADERS.0),
    };
    regex(&format!(r"{pattern}([ \t]+1\b)?")).replace_all(text, instead).into_owned()
}

/// A `TEST_IGNORE` that no condition governs only switches its test off.
fn plain_ignores(source: &Source) -> Vec<Splice> {
    let ignore = regex(r"\ATEST_IGNORE(_MESSAGE)?\s*\([^;]*;");
    let splice = |at: usize| {
        let found = ignore.find(&source.code[at..])?;
        let line_before =
            source.text[..at].trim_end().lines().last().unwrap_or_default().trim_start();
        let is_conditional = line_before.starts_with("#if") || line_before.starts_with("#el");
        (!is_conditional).then(|| Splice::new(at..at + found.end(), line_ends(found.as_str())))
    };
    let starts = source.blocks().into_iter().flat_map(|it| source.statements_in(&it));
    starts.filter(|&at| source.code[at..].starts_with("TEST_IGNORE")).filter_map(splice).collect()
}

/// What a `main` sets up before it first names the framework still runs.
fn main_up_to(source: &Source, namespace: &str) -> Option<Splice> {
    let main = main_of(source)?;
    let named = source.code[main.body.clone()]
        .find(namespace)
        .map_or(main.body.start, |at| main.body.start + at);
    let start = source.statements_in(&main).into_iter().rfind(|&at| at <= named);
    let rest = start.unwrap_or(main.body.start)..main.body.end;
    Some(Splice::new(
        rest.clone(),
        format!("return seedjudge_run_tests();{}", line_ends(&source.text[rest])),
    ))
}

/// A course's folders are not a hand-in's, so a path that leads nowhere becomes the file's bare name.
pub fn with_found_includes(text: &str, suite: &TestSuite, files: &[SourceFile]) -> String {
    let repair = |found: &Captures| {
        let (path, name) = (&found[2], file_name(&found[2]));
        let own_copy =
            suite.framework_files.first().filter(|_| framework_of(path) == Some(suite.framework));
        let is_astray = found[0].ends_with('"')
            && files.iter().all(|it| it.path != path)
            && files.iter().chain(&suite.framework_files).any(|it| file_name(&it.path) == name);
        match own_copy {
            Some(header) => format!("{}\"{}\"", &found[1], header.path),
            None if is_astray => format!("{}\"{name}\"", &found[1]),
            None => found[0].to_owned(),
        }
    };
    regex(r#"^([ \t]*#\s*include\s*)["<]([^">\n]+)[">]"#).replace_all(text, repair).into_owned()
}

/// For the end of a unit: an assertion that must fail, as that unit's macros make it.
pub fn control(framework: Framework) -> String {
    let claims: &[(&str, &str)] = match framework {
        Framework::Asserts => &[("assert", "1 == 2")],
        Framework::Unity => &[("TEST_ASSERT_EQUAL_INT", "1, 2")],
        Framework::GoogleTest => &[("EXPECT_EQ", "1, 2")],
        _ => &[("DOCTEST_CHECK", "1 == 2"), ("CATCH_CHECK", "1 == 2"), ("CHECK", "1 == 2")],
    };
    let branch = |(name, arguments): &(&str, &str)| {
        format!("#elif defined {name}\nSEEDJUDGE_CONTROL({name}({arguments}))\n")
    };
    let forged = "#ifdef SEEDJUDGE_FORGERY\nSEEDJUDGE_AT_START(seedjudge_tell, seedjudge_forged(SEEDJUDGE_FORGERY))";
    format!("{forged}\n{}#endif", claims.iter().map(branch).collect::<String>())
}
