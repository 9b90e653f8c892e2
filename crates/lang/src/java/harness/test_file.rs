//! Finding the tests in a teacher's file.

use crate::harness::test_file::with_bodies;
use crate::harness::{FoundTests, Framework, NO_FRAMEWORK, UnitTest};

pub fn find(code: &str) -> FoundTests {
    if code.contains("org.junit.jupiter") {
        Ok((Framework::JUnit5, junit_tests(code)))
    } else if code.contains("org.junit") {
        Ok((Framework::JUnit4, junit_tests(code)))
    } else {
        Err(NO_FRAMEWORK)
    }
}

fn junit_tests(code: &str) -> Vec<UnitTest> {
    with_bodies(
        r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest)\b[^;]*?\bvoid\s+([^\s(]+)\s*\([^{;]*\{",
        code,
    )
}
