//! Each guarantee, with a control that shows the same fixture succeeding without the guard.
//!
//! These run under whichever layers the environment leaves on. `.ci/hosts` goes through them all.
#![cfg(target_os = "linux")]

mod bounds;
mod commands;
mod family;
mod files;
mod honesty;
mod hosts;
mod library;
mod machine;
mod private_folders;
mod processes;

use crate::harness::{Course, Ran, case_verdicts, grade_of};
use serde_json::Value;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::process::Command;

const PROBE: &str = include_str!("../../fixtures/sandbox/probe.c");
const GREEDY: &str = include_str!("../../fixtures/sandbox/greedy.c");

/// Follows `[limits]`.
const SEVERAL: &str = "processes = 16\n[sandbox]\nprograms = ['sh', 'cat']";

/// A problem with one case for each line of `inputs`, and `source` as the whole class.
fn trial(course: &Course, source: &str, inputs: &[impl AsRef<str>], answer: &str, limits: &str) {
    course.write("problem.toml", format!("cases = 'cases'\n[limits]\n{limits}"));
    course.write("class/it.c", source);
    for (index, input) in inputs.iter().enumerate() {
        course.write(&format!("cases/{index}.in"), format!("{}\n", input.as_ref()));
        course.write(&format!("cases/{index}.out"), format!("{answer}\n"));
    }
}

fn grading(course: &Course, flags: &str) -> Command {
    course.command(&format!("grade class --problem problem.toml --json - {flags}"))
}

#[track_caller]
fn gradebook(mut command: Command) -> Value {
    Ran::from(command.output().unwrap()).exits(0).json()
}

/// Runs the probe on each action, and asserts that all are `denied` or all `allowed`. What is denied
/// is also denied to the child of a program that may fork.
#[track_caller]
fn assert_all(expected: &str, course: &Course, actions: &[String], mut command: Command) {
    let in_a_child = format!("#define IN_A_CHILD\n{PROBE}");
    let family = (expected == "denied").then_some((in_a_child.as_str(), SEVERAL));
    for (source, limits) in family.into_iter().chain([(PROBE, "")]) {
        trial(course, source, actions, expected, limits);
        let gradebook = Ran::from(command.output().unwrap()).exits(0).json();
        let verdicts = case_verdicts(grade_of(&gradebook, "it"));
        let others: Vec<_> =
            actions.iter().zip(&verdicts).filter(|(_, verdict)| **verdict != "AC").collect();
        let all_ran = verdicts.len() == actions.len();
        assert!(others.is_empty() && all_ran, "not {expected} with {limits:?}: {others:#?}");
    }
}

/// Opens the course to whichever user a case runs as, so that only a layer can be what denies.
fn remove_permissions_as_a_guard(course: &Course) {
    for entry in walkdir::WalkDir::new(course.path("")) {
        let entry = entry.unwrap();
        fs::set_permissions(entry.path(), Permissions::from_mode(0o777)).unwrap();
        // Fails for an ordinary user, whose cases run as that user anyway.
        let _ = lchown(entry.path(), Some(65534), None);
    }
}

fn absolute(course: &Course, relative: &str) -> String {
    course.path(relative).display().to_string()
}
