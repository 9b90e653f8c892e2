//! Java, and languages that a problem describes.

#[cfg(target_os = "linux")]
mod containment;
mod described;
mod java;
mod ours;

use crate::grade::{GRADE, echo_course};
use crate::harness::{Course, grade_of, has, on_path, verdicts};

/// A course with one case, whose input and answer are `1`, and with no submission yet.
fn one_case(settings: &str) -> Course {
    let course = Course::new();
    course.write("cases/1.in", "1\n").write("cases/1.out", "1\n");
    course.write("p.toml", format!("cases = 'cases'\n{settings}"));
    course
}
