//! unittest, pytest and doctest. All students are invented.

mod conformance;
mod doubts;
mod rules;

use crate::harness::{Course, has, is_installed};
use serde_json::Value;

pub fn has_module(name: &str) -> bool {
    let import =
        || Course::new().program("python3").args(["-Ic", &format!("import {name}")]).output();
    has("python3") && is_installed(name, import().is_ok_and(|it| it.status.success()))
}

fn write_problem(course: &Course, tests: &str) {
    let group = format!("[[group]]\nname = 'unit'\npoints = 100\ntests = '{tests}'");
    course.write("problem.toml", format!("limits.time = '10s'\n{group}"));
}

fn graded(course: &Course) -> Value {
    course.run("grade class -p problem.toml --json -").json()
}
