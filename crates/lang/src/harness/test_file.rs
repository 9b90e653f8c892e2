//! A teacher's file of unit tests: its framework, and the tests in it.

use crate::source::Lexed;
use regex_lite::{Regex, RegexBuilder};
use seedjudge_core::model::{Language, SourceFile};
use serde::Serialize;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Framework {
    /// Functions named `test…` that use `assert`.
    Asserts,
    Unity,
    Catch2,
    Doctest,
    Rust,
    Unittest,
    Pytest,
    JUnit4,
    JUnit5,
}

#[derive(Debug)]
pub struct TestFile {
    pub name: String,
    pub text: String,
    pub framework: Framework,
    pub tests: Vec<UnitTest>,
    /// The framework's own sources, each under its bare name.
    pub support: Vec<SourceFile>,
}

#[derive(Debug)]
pub struct UnitTest {
    /// As the framework knows it.
    pub name: String,
    /// Between its braces. Empty in Python.
    pub body: Range<usize>,
}

pub fn is_framework_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    regex(r"^(unity(_\w+)?\.[ch]|catch(_amalgamated)?\.[ch]pp|doctest\.h|(junit|hamcrest|opentest4j|apiguardian|univocity).*\.jar)$").is_match(name)
}

pub(super) fn regex(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).multi_line(true).build().expect("the pattern is valid")
}

/// The first group of each match.
pub(super) fn captures(pattern: &str, text: &str) -> Vec<String> {
    regex(pattern).captures_iter(text).map(|found| found[1].to_owned()).collect()
}

impl TestFile {
    /// The error says what is wrong with the file.
    pub fn new(name: &str, text: String) -> Result<Self, &'static str> {
        let language = Language::of_file(name).ok_or("this is not a source file")?;
        let code = Lexed::new(&text, language).code;
        let includes = |word: &str| includes_of(&text).iter().any(|path| path.contains(word));
        let (framework, tests) = match language {
            Language::C | Language::Cpp if includes("unity") => {
                (Framework::Unity, unity_tests(&code))
            }
            Language::Cpp
                if regex(r"\b(TEMPLATE_\w*TEST_CASE|TEST_CASE_TEMPLATE)").is_match(&code) =>
            {
                return Err("templated test cases are not supported");
            }
            Language::Cpp if includes("doctest") => {
                (Framework::Doctest, named_by_macro(&text, &code, "  Scenario: "))
            }
            Language::Cpp if includes("catch") => {
                (Framework::Catch2, named_by_macro(&text, &code, "Scenario: "))
            }
            Language::C | Language::Cpp if includes("assert") => {
                (Framework::Asserts, unity_tests(&code))
            }
            Language::Rust => (Framework::Rust, with_bodies(RUST_TEST, &code)),
            Language::Python => python_tests(&code),
            Language::Java if code.contains("org.junit.jupiter") => {
                (Framework::JUnit5, junit_tests(&code))
            }
            Language::Java if code.contains("org.junit") => (Framework::JUnit4, junit_tests(&code)),
            _ => {
                return Err(
                    "it uses none of assert, Unity, Catch2, doctest, #[test], unittest, pytest and JUnit",
                );
            }
        };
        if tests.is_empty() {
            return Err("there is no test in it");
        }
        Ok(Self { name: name.to_owned(), text, framework, tests, support: Vec::new() })
    }

    pub fn suits(&self, language: Language) -> bool {
        match self.framework {
            Framework::Asserts | Framework::Unity | Framework::Catch2 | Framework::Doctest => {
                matches!(language, Language::C | Language::Cpp)
            }
            Framework::Rust => language == Language::Rust,
            Framework::Unittest | Framework::Pytest => language == Language::Python,
            Framework::JUnit4 | Framework::JUnit5 => language == Language::Java,
        }
    }

    /// The paths of the framework's headers, where they are the teacher's and not the system's.
    pub fn framework_headers(&self) -> Vec<String> {
        let mut quoted = captures(r#"^\s*#\s*include\s*"([^"]+)""#, &self.text);
        quoted.retain(|path| is_framework_file(path));
        quoted
    }
}

pub(super) fn includes_of(text: &str) -> Vec<String> {
    captures(r#"^\s*#\s*include\s*["<]([^">]+)"#, text)
}

/// Its attributes, and then its name.
pub(super) const RUST_TEST: &str =
    r"(?:#\[[^\]]*\]\s*)*#\[test\]\s*(?:#\[[^\]]*\]\s*)*(?:pub\s+)?fn\s+(\w+)[^{]*\{";

/// `pattern` captures a test's name, and ends with its opening brace.
fn with_bodies(pattern: &str, code: &str) -> Vec<UnitTest> {
    let test = |found: regex_lite::Captures| {
        Some(UnitTest { name: found[1].to_owned(), body: body(code, found.get(0)?.end()) })
    };
    regex(pattern).captures_iter(code).filter_map(test).collect()
}

pub(super) fn body(code: &str, start: usize) -> Range<usize> {
    let mut depth = 1;
    let closes = |byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    start..code[start..].bytes().position(closes).map_or(code.len(), |length| start + length)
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

fn junit_tests(code: &str) -> Vec<UnitTest> {
    with_bodies(
        r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest)\b[^;]*?\bvoid\s+([^\s(]+)\s*\([^{;]*\{",
        code,
    )
}

/// A method is named `Class.method`.
fn python_tests(code: &str) -> (Framework, Vec<UnitTest>) {
    let (mut class, mut names) = (None, Vec::new());
    let mut needs_pytest = regex(r"^\s*(import|from)\s+pytest").is_match(code);
    let mut method_indent = None;
    for found in regex(r"^([ \t]*)(?:async\s+)?(class|def)\s+(\w+)(.*)").captures_iter(code) {
        let (indent, name) = (found[1].len(), found[3].to_owned());
        let is_test = &found[2] == "def" && name.starts_with("test");
        if indent == 0 {
            let has_base = found[4].trim_start().starts_with('(');
            let holds_tests = &found[2] == "class" && (has_base || name.starts_with("Test"));
            (class, method_indent) = (holds_tests.then(|| (name.clone(), has_base)), None);
            needs_pytest |= is_test;
            names.extend(is_test.then_some(name));
        } else if let Some((class, has_base)) = &class
            && *method_indent.get_or_insert(indent) == indent
            && is_test
        {
            needs_pytest |= !has_base;
            names.push(format!("{class}.{name}"));
        }
    }
    let tests = names.into_iter().map(|name| UnitTest { name, body: 0..0 }).collect();
    (if needs_pytest { Framework::Pytest } else { Framework::Unittest }, tests)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn found(name: &str, text: &str) -> (Framework, Vec<String>) {
        let file = TestFile::new(name, text.to_owned()).unwrap();
        (file.framework, file.tests.into_iter().map(|test| test.name).collect())
    }

    #[test]
    fn a_test_in_a_comment_or_a_string_is_none() {
        let unity = "#include \"unity.h\"\nvoid a(void) {}\nvoid b() { \"}\"; }\nvoid c(void) {}\n\
            int main() { RUN_TEST(a); RUN_TEST(b); /* RUN_TEST(c); */ }";
        assert_eq!(found("t.c", unity), (Framework::Unity, vec!["a".into(), "b".into()]));
        let catch = "#include <catch2/catch.hpp>\n// TEST_CASE(\"no\") {}\n\
            TEST_CASE(\"a, {\\\"b\\\"\" \" c\", \"[tag]\") {}\nSCENARIO(\"d\") {}";
        assert_eq!(found("t.cpp", catch).1, ["a, {\"b\" c", "Scenario: d"]);
        let rust =
            "#[ignore]\n#[test]\n#[should_panic]\nfn a() {}\n// #[test] fn b() {}\nfn c() {}";
        assert_eq!(found("t.rs", rust).1, ["a"]);
        let java = "import org.junit.jupiter.api.*; class T { // @Test void no() {}\n\
            @ParameterizedTest @ValueSource(ints = {1, 2}) void a(int n) {} void b() {} }";
        assert_eq!(found("T.java", java), (Framework::JUnit5, vec!["a".into()]));
    }

    #[test]
    fn pytest_is_needed_only_where_unittest_would_not_do() {
        let class =
            "class T(unittest.TestCase):\n  def test_a(self):\n    def test_inner(): pass\n";
        assert_eq!(found("t.py", class), (Framework::Unittest, vec!["T.test_a".into()]));
        assert_eq!(found("t.py", "def test_b(): pass"), (Framework::Pytest, vec!["test_b".into()]));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 40, ..Config::default() })]

        #[test]
        fn every_body_is_a_part_of_the_text(
            text in r#"(void test_a\(\)\{|TEST_CASE\(|#\[test\]fn a\(\)\{|["{}()王\\\n]|/\*|//){0,12}"#
        ) {
            for (name, header) in [("t.c", "unity.h"), ("t.cpp", "catch.hpp"), ("t.rs", "")] {
                if let Ok(file) = TestFile::new(name, format!("#include \"{header}\"\n{text}")) {
                    prop_assert!(file.tests.iter().all(|it| file.text.get(it.body.clone()).is_some()));
                }
            }
        }
    }
}
