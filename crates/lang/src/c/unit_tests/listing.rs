//! What the source says about its tests: which plain functions are tests, and where each one is.

use super::blocks::{Block, Source};
use crate::source::file_name;
use crate::source::patterns::{captures, regex};
use crate::unit_tests::{Framework, SuiteFault, TestSuite, UnitTest};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The head of a test in Catch2, doctest or GoogleTest. It captures the macro.
pub static TEST_HEAD: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"\b(?:CATCH_|DOCTEST_)?(\w*TEST_CASE\w*|SCENARIO\w*|TEST|TEST_[FP]|TYPED_TEST(?:_P)?)\s*\(",
    )
});

/// The definition of a macro that makes a test.
pub static TEST_MACRO: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^[ \t]*#\s*define\s+\w+\([^)]*\)[\s\\]*(TEST_CASE\w*|TEST|TEST_F|(static )?void test\w*)\b(.*\\\n)*.*",
    )
});

/// The name of a function without parameters.
pub fn plain_name<'a>(source: &'a Source, block: &Block) -> Option<&'a str> {
    static HEAD: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\b(?:void|int|bool)\s+(\w+)\s*\(\s*(?:void\s*)?\)\z"));
    let head = source.head_of(block);
    if block.is_method || head.starts_with("template") {
        return None;
    }
    Some(HEAD.captures(head)?.get(1)?.as_str())
}

/// The functions that a `RUN_TEST` names.
pub fn run_by_name(suite: &TestSuite) -> BTreeSet<String> {
    let named = |text: &str| captures(r"\bRUN_TEST\s*\(\s*(\w+)", &Source::new(text).code);
    suite.sources().flat_map(|(_, text)| named(&text)).collect()
}

/// Those in `run`, or if that is empty those that are named as tests.
pub fn test_functions(source: &Source, run: &BTreeSet<String>) -> Vec<(String, Block)> {
    let called = called_by_void_tests(source);
    let test = |block: Block| {
        let name = plain_name(source, &block)?.to_owned();
        // One that only returns a number, or returns its value to a test, is a helper.
        let can_test = !returns_a_value(source, &block)
            || source.code[block.body.clone()].contains('(') && !called.contains(&name);
        let is_test =
            if run.is_empty() { name.starts_with("test") && can_test } else { run.contains(&name) };
        is_test.then_some((name, block))
    };
    source.blocks().into_iter().filter_map(test).collect()
}

/// What the `void test…` functions call, directly or through other functions of this source.
fn called_by_void_tests(source: &Source) -> BTreeSet<String> {
    let call = regex(r"\b(\w+)\s*\(");
    let calls_in = |code: &str| -> Vec<String> {
        call.captures_iter(code).map(|it| it[1].to_owned()).collect()
    };
    let (mut waiting, mut calls_of) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for block in source.blocks() {
        let calls = calls_in(&source.code[block.body.clone()]);
        let is_named_so = plain_name(source, &block).is_some_and(|it| it.starts_with("test"));
        if is_named_so && !returns_a_value(source, &block) {
            waiting.extend(calls);
        } else if let Some(name) = calls_in(source.head_of(&block)).into_iter().next() {
            calls_of.entry(name).or_default().extend(calls);
        }
    }
    let mut called = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        waiting.extend(calls_of.remove(&name).unwrap_or_default());
        called.insert(name);
    }
    called
}

fn returns_a_value(source: &Source, block: &Block) -> bool {
    let start = source.head_of(block).rsplit_once('(').unwrap_or_default().0;
    start.split_whitespace().nth_back(1) != Some("void")
}

/// Some courses return 0 for a pass and others for a failure, so a result that varies cannot be read.
pub fn refuse_returned_results(suite: &TestSuite) -> Result<(), SuiteFault> {
    let run = run_by_name(suite);
    for (_, text) in suite.sources() {
        let source = Source::new(&text);
        for (name, block) in test_functions(&source, &run) {
            let returned = captures(r"\breturn\b\s*([^;]*?)\s*;", &source.code[block.body.clone()]);
            let is_fixed = |it: &String| {
                *it == returned[0] && regex(r"\A\(?(\d+|true|EXIT_SUCCESS)\)?\z").is_match(it)
            };
            if returns_a_value(&source, &block) && !returned.iter().all(is_fixed) {
                return Err(SuiteFault::new(
                    format!("`{name}` returns its result, and only a failed `assert` fails a test"),
                    "`assert` the result instead, or give the function a name that does not start with `test`",
                ));
            }
        }
    }
    Ok(())
}

/// Nothing where a template or parameters make tests, since only the framework can name those.
pub fn from_source(suite: &TestSuite) -> Vec<UnitTest> {
    let (run, mut tests) = (run_by_name(suite), Vec::<UnitTest>::new());
    for (path, text) in suite.sources() {
        let source = Source::new(&text);
        let mut found = Vec::new();
        if matches!(suite.framework, Framework::Asserts | Framework::Unity) {
            found = test_functions(&source, &run);
        } else {
            for block in source.blocks() {
                let Some(head) = TEST_HEAD.captures(&source.code[block.head.clone()]) else {
                    continue;
                };
                let start = block.head.start + head.get(0).map_or(0, |it| it.end());
                let Some(name) =
                    name_by_macro(suite.framework, &head[1], &text[start..block.head.end])
                else {
                    return Vec::new();
                };
                found.push((name, block));
            }
        }
        for (name, block) in found {
            let weight = captures(r"\[weight=([^\]]*)\]", &text[block.head.clone()]).pop();
            let weight = weight
                .filter(|_| suite.framework == Framework::Catch2)
                .map(|it| it.parse().unwrap_or(-1.0));
            let id = match tests.iter().filter(|it| it.name == name).count() {
                0 => name.clone(),
                earlier => format!("{name} ({})", earlier + 1),
            };
            let (file, line) = (path.to_owned(), source.first_line_of(&block));
            tests.push(UnitTest { id, name, file, line, weight, ..UnitTest::default() });
        }
    }
    tests
}

fn name_by_macro(framework: Framework, called: &str, arguments: &str) -> Option<String> {
    let start = match called {
        "TEST" | "TEST_F" => {
            let names = regex(r"\A\s*(\w+)\s*,\s*(\w+)").captures(arguments)?;
            return Some(format!("{}.{}", &names[1], &names[2]));
        }
        "TEST_CASE" | "TEST_CASE_METHOD" | "TEST_CASE_FIXTURE" => "",
        "SCENARIO" | "SCENARIO_METHOD" if framework == Framework::Doctest => "  Scenario: ",
        "SCENARIO" | "SCENARIO_METHOD" => "Scenario: ",
        _ => return None,
    };
    let literals = regex(r#"(?:"(?:[^"\\]|\\.)*"\s*)+"#).find(arguments)?.as_str();
    let name = captures(r#""((?:[^"\\]|\\.)*)""#, literals).concat();
    Some(format!("{start}{}", regex(r#"\\(["'\\?])"#).replace_all(&name, "$1")))
}

pub fn describe(suite: &TestSuite, tests: &mut [UnitTest]) {
    for (path, text) in suite.sources() {
        let source = Source::new(&text);
        let blocks = source.blocks();
        let lines: Vec<_> = blocks
            .iter()
            .map(|it| source.first_line_of(it)..=source.line_of(it.head.end))
            .collect();
        let names: Vec<_> = blocks.iter().map(|it| plain_name(&source, it)).collect();
        for test in tests.iter_mut() {
            let is_here = file_name(&test.file) == file_name(path);
            // Unity gives the place of the `RUN_TEST`, which may be in another file.
            let may_be_here =
                is_here || suite.framework == Framework::Unity && test.code.is_empty();
            let function = test.name.split(' ').next();
            let by_name = names.iter().position(|name| may_be_here && *name == function);
            let on_line = (0..blocks.len()).filter(|&at| is_here && lines[at].contains(&test.line));
            let is_named =
                |&at: &usize| text[blocks[at].head.clone()].contains(&format!("\"{}\"", test.name));
            let found = match suite.framework {
                Framework::Asserts | Framework::Unity => by_name,
                _ => on_line.clone().find(is_named).or(on_line.clone().next()),
            };
            if let Some(at) = found {
                (test.file, test.line) = (path.to_owned(), *lines[at].start());
                test.code = text[blocks[at].body.clone()].to_owned();
            } else if is_here && test.code.is_empty() && suite.framework != Framework::Unity {
                // A macro of the teacher's made it.
                test.file = path.to_owned();
                test.code =
                    text.lines().nth(test.line.saturating_sub(1)).unwrap_or_default().to_owned();
            }
        }
    }
}
