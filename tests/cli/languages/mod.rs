//! Java, and languages that a problem describes.

#[cfg(target_os = "linux")]
mod containment;
mod described;
mod java;

use crate::grade::{GRADE, echo_course};
use crate::harness::{Course, grade_of, on_path, verdicts};

/// These tools are optional. `.ci/java` installs them, and there a skip is a failure.
fn has(command: &str) -> bool {
    let is_there = on_path(command).is_some();
    assert!(is_there || std::env::var_os("SEEDJUDGE_TEST_ALL").is_none(), "there is no {command}");
    if !is_there {
        // Past the test harness, which shows nothing that a passing test prints.
        let said = format!("skipped: {command} is not installed\n");
        std::io::Write::write_all(&mut std::io::stderr(), said.as_bytes()).unwrap();
    }
    is_there
}

/// A course with one case, whose input and answer are `1`, and with no submission yet.
fn one_case(settings: &str) -> Course {
    let course = Course::new();
    course.write("cases/1.in", "1\n").write("cases/1.out", "1\n");
    course.write("p.toml", format!("cases = 'cases'\n{settings}"));
    course
}
