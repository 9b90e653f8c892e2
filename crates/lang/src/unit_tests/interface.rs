//! What a language says about its test frameworks.

use super::{SuiteFault, TestFolder, TestSuite, UnitTest};
use crate::harness::Assembly;
use seedjudge_core::model::Language;

/// A language that leaves all of it out has no unit tests.
pub trait UnitTests {
    /// Tells the framework, and gathers what it needs. Nothing where these are no tests of this language.
    fn read_suite(&self, _folder: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
        Ok(None)
    }

    /// Whether a file of this name is a framework's own.
    fn is_framework_file(&self, _name: &str) -> bool {
        false
    }

    /// Whether tests in this other language serve too.
    fn runs_tests_in(&self, _other: Language) -> bool {
        false
    }

    /// Makes the program a runner of these tests. The result must not depend on `suite.tests`.
    /// Where there is no reference, the tests are listed with a program that has no files.
    fn add_runner(&self, _assembly: &mut Assembly, _suite: &TestSuite) {}

    /// Takes out of a rejected runner what the compiler objects to in the teacher's code, so that a
    /// missing function costs only the tests that need it. False where there is nothing to take out.
    fn leave_out_unbuilt(&self, _runner: &mut Assembly, _suite: &TestSuite, _said: &str) -> bool {
        false
    }

    /// The last resort, where there is no program to list them with. Each run checks this list.
    fn list_from_source(&self, _suite: &TestSuite) -> Vec<UnitTest> {
        Vec::new()
    }

    /// Fills in the `file`, `line` and `code` that the runner left out of its list.
    fn describe_tests(&self, _suite: &TestSuite, _tests: &mut [UnitTest]) {}

    /// Takes the source of these tests out of the suite's files.
    fn remove_tests(&self, _suite: &mut TestSuite, _hidden: &[UnitTest]) {}

    /// False where each test needs a process of its own.
    fn shares_a_process(&self, _suite: &TestSuite) -> bool {
        true
    }

    /// Whether a case's stored digest covers its test's `code`. This can never change.
    fn digests_test_code(&self) -> bool {
        true
    }
}
