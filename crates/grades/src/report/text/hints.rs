//! Hints as text, each above the lines that it points at.

use crate::report::colour::{BOLD, DIM, GREEN, HINT, RED, paint};
use crate::report::layout::after_label;
use crate::report::view::{Audience, GradeView, HintView, LineMark};
use seedjudge_core::model::{Cause, Grade, ProblemGrades};

pub fn hint(view: &HintView, width: Option<usize>) -> String {
    let style = |role| match role {
        LineMark::Context => DIM,
        LineMark::Meant => BOLD,
        LineMark::Removed => RED,
        LineMark::Added => GREEN,
    };
    let lines =
        view.lines.iter().map(|line| format!("    {}\n", paint(style(line.role), &line.text)));
    after_label(&(paint(HINT, "hint:") + " "), &view.text, width) + &lines.collect::<String>()
}

/// What `diff` adds when its search is over: an empty line and the fix, or nothing.
pub fn fix(problem: &ProblemGrades, grade: &Grade, width: Option<usize>) -> String {
    let hints = grade.hints.iter().filter(|hint| hint.code == Cause::ProvenFix).cloned().collect();
    let view = GradeView::new(problem, &Grade { hints, ..grade.clone() }, Audience::Teacher);
    view.findings.hints.iter().map(|view| format!("\n{}", hint(view, width))).collect()
}
