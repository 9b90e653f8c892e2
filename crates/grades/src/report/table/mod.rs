//! What `grade` prints: a row for each student, then a summary.

mod closing;
mod rows;
mod totals;

use super::colour::{BOLD, DIM, WARNING, paint};
use super::summary;
use seedjudge_core::model::{Gradebook, ProblemGrades};

/// `width` is the terminal's. Without one, no line is shortened to fit.
pub fn table(gradebook: &Gradebook, width: Option<usize>) -> String {
    let width = width.unwrap_or(usize::MAX);
    let mut paragraphs = Vec::new();
    for problem in &gradebook.problems {
        paragraphs.push(heading(problem));
        paragraphs.push(rows::rows(problem, width));
        paragraphs.extend(closing::paragraphs(problem, width));
    }
    paragraphs.extend(totals::totals(gradebook));
    paragraphs.extend(gradebook.sandbox.warning().map(|warning| paint(WARNING, warning) + "\n"));
    paragraphs.join("\n")
}

fn heading(problem: &ProblemGrades) -> String {
    format!("{}  {}\n", paint(BOLD, summary::title(problem)), paint(DIM, summary::terms(problem)))
}
