//! Each student's scores on several problems, and their total.

use crate::report::colour::{BOLD, DIM, PLAIN, paint};
use crate::report::layout::{self, Styled};
use crate::report::summary;
use crate::report::work::{Total, by_problem, may_have_more, work_by_id};
use seedjudge_core::model::text::points;
use seedjudge_core::model::{Grade, Gradebook, prose};

/// Absent when there is one problem.
pub fn totals(gradebook: &Gradebook) -> Option<String> {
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
