//! What `grade` prints: a row for each student, then a summary.

mod closing;
mod rows;

use super::colour::{BOLD, DIM, PLAIN, WARNING, paint};
use super::figures::points;
use super::layout::{self, Styled};
use super::summary;
use super::work::{Total, by_problem, may_have_more, work_by_id};
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades, prose};

/// `width` is the terminal's. Without one, no line is shortened to fit.
pub fn table(gradebook: &Gradebook, width: Option<usize>) -> String {
    let width = width.unwrap_or(usize::MAX);
    let mut paragraphs = Vec::new();
    for problem in &gradebook.problems {
        paragraphs.push(heading(problem));
        paragraphs.push(rows::rows(problem, width));
        paragraphs.extend(closing::paragraphs(problem, width));
    }
    paragraphs.extend(totals(gradebook));
    paragraphs.extend(gradebook.sandbox.warning().map(|warning| paint(WARNING, warning) + "\n"));
    paragraphs.join("\n")
}

fn heading(problem: &ProblemGrades) -> String {
    format!("{}  {}\n", paint(BOLD, summary::title(problem)), paint(DIM, summary::terms(problem)))
}

/// Each student's scores on several problems, and their total. Absent when there is one problem.
fn totals(gradebook: &Gradebook) -> Option<String> {
    let problems = gradebook.problems.iter().map(|problem| prose::inline(&problem.name));
    let headings = ["student".into()].into_iter().chain(problems).chain(["total".into()]);
    let mut rows = vec![headings.map(|heading| (heading, DIM)).collect::<Vec<_>>()];
    for work in work_by_id(gradebook).values() {
        let Total { score, max_score, .. } = Total::of(gradebook, work)?;
        let total = score.map_or("?".into(), points) + "/" + &points(max_score);
        let mut row = vec![(summary::student(work[0].1), PLAIN)];
        let nothing = if may_have_more(work) { "?" } else { "-" };
        row.extend(by_problem(gradebook, work).into_iter().map(|grade| cell(grade, nothing)));
        row.push((total, BOLD));
        rows.push(row);
    }
    let heading = format!(
        "{}  {}",
        paint(BOLD, "Totals"),
        paint(DIM, "- not handed in (counts as 0), ? no score yet")
    );
    (rows.len() > 1).then(|| format!("{heading}\n\n{}", layout::table(&rows, |column| column > 0)))
}

fn cell(grade: Option<&Grade>, nothing: &str) -> Styled {
    grade.map_or((nothing.into(), DIM), |grade| (grade.score.map_or("?".into(), points), PLAIN))
}
