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

pub(crate) fn regex(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).multi_line(true).build().expect("the pattern is valid")
}

/// The first group of each match.
pub(crate) fn captures(pattern: &str, text: &str) -> Vec<String> {
    regex(pattern).captures_iter(text).map(|found| found[1].to_owned()).collect()
}

impl TestFile {
    /// The error says what is wrong with the file.
    pub fn new(name: &str, text: String) -> Result<Self, &'static str> {
        let language = Language::of_file(name).ok_or("this is not a source file")?;
        let code = Lexed::new(&text, language).code;
        let (framework, tests) = crate::of(language).find_tests(&text, &code)?;
        if tests.is_empty() {
            return Err("there is no test in it");
        }
        Ok(Self { name: name.to_owned(), text, framework, tests, support: Vec::new() })
    }

    pub fn suits(&self, language: Language) -> bool {
        let own = Language::of_file(&self.name);
        own.is_some_and(|own| crate::of(language).runs_tests_in(own) || own == language)
    }

    /// The paths of the framework's headers, where they are the teacher's and not the system's.
    pub fn framework_headers(&self) -> Vec<String> {
        let mut quoted = captures(r#"^\s*#\s*include\s*"([^"]+)""#, &self.text);
        quoted.retain(|path| is_framework_file(path));
        quoted
    }
}

pub(crate) fn includes_of(text: &str) -> Vec<String> {
    captures(r#"^\s*#\s*include\s*["<]([^">]+)"#, text)
}

/// `pattern` captures a test's name, and ends with its opening brace.
pub(crate) fn with_bodies(pattern: &str, code: &str) -> Vec<UnitTest> {
    let test = |found: regex_lite::Captures| {
        Some(UnitTest { name: found[1].to_owned(), body: body(code, found.get(0)?.end()) })
    };
    regex(pattern).captures_iter(code).filter_map(test).collect()
}

pub(crate) fn body(code: &str, start: usize) -> Range<usize> {
    let mut depth = 1;
    let closes = |byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    start..code[start..].bytes().position(closes).map_or(code.len(), |length| start + length)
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
