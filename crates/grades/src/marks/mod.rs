//! Marks that the teacher gives by hand, on the items of a problem's rubric.

mod comment;
mod line_comments;
mod sheet;
#[cfg(test)]
mod tests;
mod titles;

pub use comment::comment_cell;
pub use line_comments::LineComments;
pub use sheet::MarksSheet;
pub use titles::title as marks_title;

use super::student::{Student, is_absence};
use seedjudge_core::model::{Marks, ProblemGrades};

/// Enough of a hash to tell one student's versions apart.
pub const SHOWN_SOURCE: usize = 12;

/// Gives every grade the marks that the sheet has for it, and the rubric's share of the maximum.
pub fn record(problem: &mut ProblemGrades, rubric: &Marks, mut sheet: Option<&mut MarksSheet>) {
    problem.max_score += rubric.max_points();
    for grade in &mut problem.submissions {
        // The `#` keeps a spreadsheet from taking `1234e5` for a number.
        let source = format!("#{:.SHOWN_SOURCE$}", grade.source_digest);
        grade.max_score = grade.judged_max() + rubric.max_points();
        grade.marks = match &mut sheet {
            Some(sheet) if !is_absence(grade) => sheet.marks_of(&Student::from(&*grade), &source),
            _ => rubric.clone(),
        };
    }
}
