//! The test frameworks: plain `assert`, Unity, Catch2, doctest and GoogleTest.
//!
//! Each has a driver in `runtime/`, and all speak to the grader through `runtime/channel.c`.

mod blocks;
mod listing;
mod reading;
mod runner;
mod students;
mod teachers;
mod unbuilt;

pub(super) use students::leave_out_own_tests;

use super::CFamily;
use crate::harness::Assembly;
use crate::source::patterns::regex;
use crate::unit_tests::{Framework, SuiteFault, TestFolder, TestSuite, UnitTest, UnitTests};
use seedjudge_core::model::Language;

impl UnitTests for CFamily {
    fn read_suite(&self, folder: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
        reading::read(if *self == Self::C { Language::C } else { Language::Cpp }, folder)
    }

    fn is_framework_file(&self, name: &str) -> bool {
        regex(r"^(unity(_\w+)?\.[ch]|catch(_amalgamated)?\.[ch]pp|doctest\.h)$").is_match(name)
    }

    fn runs_tests_in(&self, other: Language) -> bool {
        matches!(other, Language::C | Language::Cpp)
    }

    fn add_runner(&self, assembly: &mut Assembly, suite: &TestSuite) {
        runner::add(assembly, suite);
    }

    fn leave_out_unbuilt(&self, runner: &mut Assembly, suite: &TestSuite, said: &str) -> bool {
        unbuilt::leave_out(runner, suite, said)
    }

    fn list_from_source(&self, suite: &TestSuite) -> Vec<UnitTest> {
        listing::from_source(suite)
    }

    fn describe_tests(&self, suite: &TestSuite, tests: &mut [UnitTest]) {
        listing::describe(suite, tests);
    }

    fn shares_a_process(&self, suite: &TestSuite) -> bool {
        suite.framework != Framework::Asserts
    }
}

/// A string literal of any bytes, on one line.
fn literal(text: &str) -> String {
    format!("\"{}\"", text.bytes().map(|byte| format!("\\{byte:03o}")).collect::<String>())
}
