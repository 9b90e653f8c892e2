//! unittest, pytest and doctest.

mod reading;
mod runner;
mod source;

use super::Python;
use crate::harness::Assembly;
use crate::unit_tests::{SuiteFault, TestFolder, TestSuite, UnitTest, UnitTests};

impl UnitTests for Python {
    fn read_suite(&self, folder: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
        reading::read_suite(folder)
    }

    fn add_runner(&self, assembly: &mut Assembly, suite: &TestSuite) {
        runner::add(assembly, suite);
    }

    fn describe_tests(&self, suite: &TestSuite, tests: &mut [UnitTest]) {
        for test in tests.iter_mut() {
            test.file.truncate(test.file.trim_end_matches(runner::DOCSTRINGS).len());
        }
        for file in &suite.files {
            source::describe(file, tests);
        }
    }

    fn remove_tests(&self, suite: &mut TestSuite, hidden: &[UnitTest]) {
        for file in &mut suite.files {
            source::remove(file, hidden);
        }
    }

    fn digests_test_code(&self) -> bool {
        false
    }
}
