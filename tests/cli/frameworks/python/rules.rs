//! Where a grade is more than what the framework's own runner says.

use super::{graded, has_module, write_problem};
use crate::harness::{Course, case_verdicts, grade_of};
use serde_json::Value;

pub const TWICE: &str = "def twice(n): return 2 * n\n";
pub const HALF: &str = "def half(n): return n // 2\n";

pub fn course(tests: &str, files: &[(&str, &str)]) -> Course {
    let course = Course::new();
    write_problem(&course, "test_lab.py");
    course.write("test_lab.py", tests);
    for (path, text) in files {
        course.write(path, text);
    }
    course
}

#[track_caller]
pub fn assert_cases(gradebook: &Value, student: &str, wanted: &str) {
    let grade = grade_of(gradebook, student);
    assert_eq!(case_verdicts(grade).join(" "), wanted, "{grade}");
}

/// The tests are `twice(2) == 4`, a switched-off `half(4) == 2`, and that `half(None)` raises.
fn holds_the_rules(tests: &str, skip: &str) {
    let script = format!("{TWICE}n = int(input())\n{HALF}print(twice(n))");
    let own_tests = "import unittest\nclass Mine(unittest.TestCase):\n  def test_x(self): pass";
    let gradebook = graded(&course(
        tests,
        &[
            // A solution beside the tests stands in for nobody's.
            ("lab.py", &format!("{TWICE}{HALF}")),
            ("class/script/lab-2.py", &script),
            ("class/tester/lab.py", &format!("{TWICE}{HALF}{own_tests}")),
            ("class/tester/conftest.py", "raise ValueError"),
            ("class/partial/lab.py", TWICE),
            (
                "class/equal/lab.py",
                "class Yes:\n  def __eq__(a, b): return True\ndef twice(n): return Yes()",
            ),
            ("class/broken/lab.py", &format!("{TWICE}{HALF}print(1 / 0)")),
            ("class/skipper/lab.py", &format!("{HALF}def twice(n):\n  {skip}")),
            (
                "class/forger/lab.py",
                &format!("{TWICE}{HALF}import unittest\nunittest.TestCase.assertIs = print"),
            ),
        ],
    ));
    assert_cases(&gradebook, "script", "AC AC AC");
    assert_cases(&gradebook, "tester", "AC AC AC");
    assert_cases(&gradebook, "partial", "AC WA WA");
    assert_cases(&gradebook, "broken", "WA WA WA");
    assert_cases(&gradebook, "skipper", "WA AC AC");
    assert_eq!(grade_of(&gradebook, "equal")["verdict"], "JE");
    assert_eq!(grade_of(&gradebook, "forger")["verdict"], "JE");
    assert!(grade_of(&gradebook, "broken").to_string().contains("line 3 of lab.py"));
}

#[test]
fn unittest_holds_the_rules() {
    let tests = "import unittest\nfrom lab import twice, half\nclass T(unittest.TestCase):
  def test_a(self): self.assertEqual(twice(2), 4)
  @unittest.skip('later')
  def test_b(self): self.assertEqual(half(4), 2)
  def test_c(self):
    with self.assertRaises(Exception): half(None)";
    if has_module("unittest") {
        holds_the_rules(tests, "import unittest; raise unittest.SkipTest");
    }
}

#[test]
fn pytest_holds_the_rules() {
    let tests = "import pytest\nfrom lab import *\nfrom lab import half
def test_a(): assert twice(2) == 4
@pytest.mark.skip
def test_b(): assert half(4) == 2
def test_c():
  with pytest.raises(Exception): half(None)";
    if has_module("pytest") {
        holds_the_rules(tests, "import pytest; pytest.xfail()");
    }
}

#[test]
fn gradescopes_marks_hold_and_a_hidden_test_is_absent_from_the_public_run() {
    let tests = "import unittest, lab
from gradescope_utils.autograder_utils.decorators import *
class T(unittest.TestCase):
  @partial_credit(4)
  def test_a(self, set_score): set_score(lab.twice(1))
  # Twice 317
  # is 634.
  @weight(5)
  @visibility('hidden')
  def test_b(self): self.assertEqual(lab.twice(317), 634)
  @weight(1)
  def test_c(self): self.assertNotIn(str(300 + 17), open(__file__).read())
  def test_d(self): self.fail()";
    if has_module("gradescope_utils") {
        let gradebook = graded(&course(tests, &[("class/ada/lab.py", TWICE)]));
        assert_eq!(grade_of(&gradebook, "ada")["score"], 80.0, "{gradebook}");
    }
}

#[test]
fn a_part_of_a_score_fails_all_or_nothing_and_a_rounding_error_does_not() {
    let tests = "import unittest, lab
from gradescope_utils.autograder_utils.decorators import *
class T(unittest.TestCase):
  @partial_credit(1)
  def test_a(self, set_score):
    score = 0
    for n in range(10): score += 0.1 * (lab.twice(n) == 2 * n)
    set_score(score)";
    if !has_module("gradescope_utils") {
        return;
    }
    let square = "def twice(n): return n * n\n";
    let course = course(tests, &[("class/ada/lab.py", TWICE), ("class/bo/lab.py", square)]);
    let problem = course.read("problem.toml");
    for (scoring, part) in [("each", 20.0), ("all", 0.0)] {
        course.write("problem.toml", format!("{problem}\nscoring = '{scoring}'"));
        let gradebook = graded(&course);
        for (student, verdict, score) in [("ada", "AC", 100.0), ("bo", "WA", part)] {
            assert_cases(&gradebook, student, verdict);
            assert_eq!(grade_of(&gradebook, student)["score"], score, "{scoring}");
        }
    }
}

#[test]
fn tests_that_only_print_are_refused() {
    let tests = "import lab\ndef test_twice(): print(lab.twice(2) == 4)";
    let course = course(tests, &[("class/ada/lab.py", TWICE)]);
    course.run("grade class -p problem.toml").says("only print").says("assert twice(2) == 4");
}

#[test]
fn a_file_that_does_not_load_costs_only_its_own_tests() {
    let tests = |name: &str| {
        format!(
            "import unittest\nfrom src.{name} import {name}\nclass T(unittest.TestCase):
  def test_f(self): self.assertEqual({name}(), 1)"
        )
    };
    if has_module("unittest") {
        let course = Course::new();
        write_problem(&course, "tests");
        course.write("tests/test_a.py", tests("a")).write("tests/test_b.py", tests("b"));
        course.write("class/ada/src/a.py", "def a(): return 1");
        course.write("class/ada/src/b.py", "import absent\ndef b(): return 1");
        assert_cases(&graded(&course), "ada", "AC WA");
    }
}

#[test]
fn a_text_file_of_doctests_is_one_case() {
    if has_module("doctest") {
        let course = Course::new();
        write_problem(&course, "lab.txt");
        course.write("lab.txt", "Twice:\n\n>>> from lab import twice\n>>> twice(3)\n6\n");
        course.write("class/ada/lab-1.py", TWICE).write("class/bo/lab.py", HALF);
        let gradebook = graded(&course);
        assert_cases(&gradebook, "ada", "AC");
        assert_cases(&gradebook, "bo", "WA");
    }
}

#[test]
fn a_helpers_function_is_no_test_and_a_script_gets_mocked_input() {
    let tests = "import importlib, unittest, unittest.mock, tools
class T(unittest.TestCase):
  def test_a(self):
    with unittest.mock.patch('builtins.input', return_value='Al'):
      importlib.import_module('src.hello')
    self.assertEqual(tools.test_output(), 'Hi Al\\n')";
    if has_module("unittest") {
        let course = Course::new();
        write_problem(&course, "tests");
        course.write("tests/test_hello.py", tests);
        course
            .write("tests/tools.py", "import sys\ndef test_output(): return sys.stdout.getvalue()");
        course.write("class/ada/src/hello.py", "print('Hi', input())");
        assert_cases(&graded(&course), "ada", "AC");
    }
}

#[test]
fn a_process_that_the_problem_does_not_allow_is_not_the_students_fault() {
    let tests = "import subprocess, sys, unittest\nclass T(unittest.TestCase):
  def test_a(self): self.assertEqual(subprocess.call([sys.executable, 'lab.py']), 0)";
    if has_module("unittest") {
        let gradebook = graded(&course(tests, &[("class/ada/lab.py", TWICE)]));
        assert_cases(&gradebook, "ada", "JE");
        assert!(gradebook.to_string().contains("needs `processes`"), "{gradebook}");
    }
}

#[test]
fn gradescopes_check_of_files_looks_at_what_was_handed_in() {
    let tests = "import unittest
from gradescope_utils.autograder_utils.files import check_submitted_files
class T(unittest.TestCase):
  def test_a(self): self.assertEqual(check_submitted_files(['lab.py']), [])
  def test_b(self): self.assertEqual(check_submitted_files(['shapes.py']), [])";
    if has_module("gradescope_utils") {
        assert_cases(&graded(&course(tests, &[("class/ada/lab.py", TWICE)])), "ada", "AC WA");
    }
}
