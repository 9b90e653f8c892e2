//! Finding the tests in a teacher's file.

use crate::c::CFamily;
use crate::harness::test_file::{body, captures, includes_of, regex, with_bodies};
use crate::harness::{FoundTests, Framework, NO_FRAMEWORK, UnitTest};

pub fn find(language: CFamily, text: &str, code: &str) -> FoundTests {
    let includes = |word: &str| includes_of(text).iter().any(|path| path.contains(word));
    let is_cpp = language == CFamily::Cpp;
    if includes("unity") {
        Ok((Framework::Unity, unity_tests(code)))
    } else if is_cpp && regex(r"\b(TEMPLATE_\w*TEST_CASE|TEST_CASE_TEMPLATE)").is_match(code) {
        Err("templated test cases are not supported")
    } else if is_cpp && includes("doctest") {
        Ok((Framework::Doctest, named_by_macro(text, code, "  Scenario: ")))
    } else if is_cpp && includes("catch") {
        Ok((Framework::Catch2, named_by_macro(text, code, "Scenario: ")))
    } else if includes("assert") {
        Ok((Framework::Asserts, unity_tests(code)))
    } else {
        Err(NO_FRAMEWORK)
    }
}

/// Those that its `main` runs, or with no `main` those that are named as tests.
fn unity_tests(code: &str) -> Vec<UnitTest> {
    let run = captures(r"\bRUN_TEST\s*\(\s*(\w+)", code);
    let mut functions = with_bodies(r"\bvoid\s+(\w+)\s*\(\s*(?:void\s*)?\)\s*\{", code);
    functions.retain(|it| {
        if run.is_empty() { it.name.starts_with("test") } else { run.contains(&it.name) }
    });
    functions
}

fn named_by_macro(text: &str, code: &str, scenario: &str) -> Vec<UnitTest> {
    let (head, literal) = (
        regex(r"\b(TEST_CASE|SCENARIO)(?:_METHOD|_FIXTURE)?\s*\([^{;]*\{"),
        regex(r#"(?:"(?:[^"\\]|\\.)*"\s*)+"#),
    );
    let test = |found: regex_lite::Captures| {
        let whole = found.get(0)?;
        let literals = literal.find(&text[whole.range()])?.as_str();
        let name = captures(r#""((?:[^"\\]|\\.)*)""#, literals).concat();
        let name = regex(r#"\\(["'\\?])"#).replace_all(&name, "$1");
        let start = if &found[1] == "SCENARIO" { scenario } else { "" };
        Some(UnitTest { name: format!("{start}{name}"), body: body(code, whole.end()) })
    };
    head.captures_iter(code).filter_map(test).collect()
}
