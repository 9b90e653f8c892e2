//! Whose a module is, and a test file that runs itself.

use super::rules::{HALF, TWICE, assert_cases, course};
use super::{graded, has_module};

fn asserting(imports: &str, claim: &str) -> String {
    format!(
        "import unittest, {imports}\nclass T(unittest.TestCase):\n  def test_a(_): assert {claim}"
    )
}

#[test]
fn a_solution_named_like_a_helper_passes_for_nobody() {
    if has_module("unittest") {
        let files = [
            ("helpers.py", TWICE),
            ("class/ada/helpers.py", HALF),
            ("class/bo/helpers-1.py", HALF),
        ];
        let gradebook = graded(&course(&asserting("helpers", "helpers.twice(2) == 4"), &files));
        assert_cases(&gradebook, "ada", "JE");
        assert_cases(&gradebook, "bo", "JE");
        assert!(gradebook.to_string().contains("a helper or a solution"), "{gradebook}");
    }
}

#[test]
fn a_helper_replaces_only_a_copy_of_itself() {
    if has_module("unittest") {
        let files = [
            ("helpers.py", HALF),
            ("class/copy/lab.py", TWICE),
            ("class/copy/helpers.py", HALF),
            ("class/renamed/lab-1.py", TWICE),
            ("class/own/lab.py", "from helpers import twice"),
            ("class/own/helpers.py", TWICE),
        ];
        let tests = asserting("helpers, lab", "helpers.half(lab.twice(2)) == 2");
        let gradebook = graded(&course(&tests, &files));
        assert_cases(&gradebook, "copy", "AC");
        assert_cases(&gradebook, "renamed", "AC");
        assert_cases(&gradebook, "own", "JE");
    }
}

#[test]
fn only_a_reference_shows_that_an_absent_module_is_the_students() {
    if has_module("unittest") {
        let files = [("class/ada/lab.py", TWICE), ("key/lab.py", TWICE), ("key/shapes.py", HALF)];
        let course = course(&asserting("lab, shapes", "lab.twice(2) == 4"), &files);
        let gradebook = graded(&course);
        assert_cases(&gradebook, "ada", "JE");
        assert!(gradebook.to_string().contains("`shapes`, which is neither"), "{gradebook}");
        let group = "[[group]]\nname = 'unit'\npoints = 100\ntests = 'test_lab.py'";
        course.write("problem.toml", format!("reference = 'key'\nlimits.time = '10s'\n{group}"));
        assert_cases(&graded(&course), "ada", "WA");
    }
}

#[test]
fn a_file_that_calls_pytest_runs_its_tests_once() {
    let tests =
        "import pytest, lab\ndef test_a(): assert lab.count() == 1\npytest.main([__file__])";
    let counter = "calls = []\ndef count():\n  calls.append(1)\n  return len(calls)";
    if has_module("pytest") {
        assert_cases(&graded(&course(tests, &[("class/ada/lab.py", counter)])), "ada", "AC");
    }
}
