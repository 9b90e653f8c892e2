//! Marks that the teacher gives by hand, on the items of a problem's rubric.

mod sheet;
#[cfg(test)]
mod tests;
mod titles;

pub use sheet::MarksSheet;

use super::figure::tidy;
use super::student::{Student, remark_on};
use super::unjudged::is_absence;
use seedjudge_core::model::{Adjustment, Marks, ProblemGrades};

const SHOWN_SOURCE: usize = 12;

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

/// Adds the marks to the judged scores. Work that is not marked in full has no score, nor has work
/// whose marks were given for other work.
pub fn apply(problem: &mut ProblemGrades) -> Vec<String> {
    let (mut unmarked, mut stale) = (Vec::new(), Vec::new());
    for grade in problem.submissions.iter_mut().filter(|grade| !grade.marks.is_empty()) {
        let who = Student::from(&*grade).label();
        let open = grade.marks.items.iter().filter(|item| item.points.is_none());
        let open: Vec<_> = open.map(|item| item.name.as_str()).collect();
        if !open.is_empty() && grade.score.is_some() {
            grade.adjustments.push(Adjustment::new(format!("not marked yet: {}", open.join(", "))));
            unmarked.push(who.clone());
        }
        if grade.marks.stale {
            let reason = "the marks by hand, which give no score until they are confirmed";
            grade.adjustments.push(Adjustment { stale: true, ..Adjustment::new(reason.into()) });
            grade.score = None;
            stale.push(who);
        }
        grade.score =
            grade.score.zip(grade.marks.points()).map(|(judged, marked)| tidy(judged + marked));
    }
    let changed = "changed since it was marked, and has no score; to confirm the marks, empty the `source` cell of";
    let remarks = [
        remark_on(&format!("{}: no score until it is marked", problem.name), &unmarked),
        remark_on(&format!("{}: work has {changed}", problem.name), &stale),
    ];
    remarks.into_iter().flatten().collect()
}
