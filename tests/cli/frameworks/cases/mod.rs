//! Listed tests as cases, in every command. The framework is the same throughout.

mod commands;
mod secrecy;
mod steps;

use crate::client::{Server, Visitor};
use crate::harness::{Course, has};
use serde_json::Value;

const RIGHT: &str = "def twice(n):\n    return 2 * n\n";
const WRONG: &str = "def twice(n):\n    return n * n\n";

/// A file of unittest's, with a test for each name and the number that it doubles.
fn suite(tests: &[(&str, u32)]) -> String {
    let test = |(name, n): &(&str, u32)| {
        format!("    def {name}(self):\n        self.assertEqual(lab.twice({n}), {})\n\n", 2 * n)
    };
    let tests: String = tests.iter().map(test).collect();
    format!("import unittest\nimport lab\n\nclass T(unittest.TestCase):\n{tests}")
}

/// The problem `lab`, with a right and a wrong invented student. Nothing without Python.
fn course_with(problem: &str) -> Option<Course> {
    let course = has("python3").then(Course::new)?;
    course.write("problems/lab.toml", problem).write("problems/right/lab.py", RIGHT);
    course.write("submissions/lab/ada/lab.py", RIGHT).write("submissions/lab/bo/lab.py", WRONG);
    Some(course)
}

/// The first problem's cases.
fn names(gradebook: &Value) -> Vec<&str> {
    let cases = gradebook["problems"][0]["cases"].as_array().unwrap();
    cases.iter().map(|case| case["name"].as_str().unwrap()).collect()
}

fn write_course(course: &Course) {
    let settings =
        "title = 'P'\nroster = 'roster.csv'\n[[assignment]]\nproblem = '../problems/lab.toml'";
    course.write("prog/course.toml", settings).write("prog/roster.csv", "id\nbo\n");
}

fn sign_in(course: &Course, server: &Server, id: &str) -> Visitor {
    let passwords = course.read("prog/passwords.csv");
    let row = passwords.lines().rfind(|row| row.starts_with(&format!("{id},"))).unwrap();
    server.sign_in(id, row.rsplit(',').next().unwrap())
}
