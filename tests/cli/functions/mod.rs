//! Calls, pieces of code, unit tests and memory checks.

mod calls;
mod endings;
mod examples;
mod fitting;
mod java_classes;
mod library;
mod linking;
mod memory;
mod python_doubts;
mod python_modules;
mod surroundings;
mod unit_tests;
mod values;

use crate::harness::{Course, case_verdicts, grade_of, has, is_installed, verdicts};
use serde_json::Value;

/// With the problem `p`, and these files.
fn course(problem: &str, files: &[(&str, &str)]) -> Course {
    let course = Course::new();
    course.write("p.toml", problem);
    for (path, text) in files {
        course.write(path, text);
    }
    course
}

fn graded(course: &Course) -> Value {
    course.run("grade class -p p.toml --json -").json()
}

fn cases(gradebook: &Value, id: &str) -> String {
    case_verdicts(grade_of(gradebook, id)).join(" ")
}

fn reason<'a>(gradebook: &'a Value, id: &str, case: usize) -> &'a str {
    grade_of(gradebook, id)["cases"][case]["reason"].as_str().unwrap_or_default()
}
