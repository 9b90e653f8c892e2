//! How a score adds up, as text.

use crate::report::colour::{DIM, PLAIN};
use crate::report::layout;
use crate::report::view::GroupView;
use crate::report::work::Total;
use seedjudge_core::model::text::{counted, points};
use seedjudge_core::model::{Mark, Marks};

pub fn groups(groups: &[GroupView]) -> String {
    let row = |group: &GroupView| {
        let most = group.max_points.map(|most| format!("/{}", points(most))).unwrap_or_default();
        let passed = format!("{} of {}", group.passed, group.cases);
        let cells =
            [group.name.clone(), passed, points(group.points) + &most, group.counting.clone()];
        cells.map(|text| (text, PLAIN)).to_vec()
    };
    let headings = ["group", "passed", "points"].map(|heading| (heading.into(), DIM)).to_vec();
    let rows: Vec<_> = [headings].into_iter().chain(groups.iter().map(row)).collect();
    layout::table(&rows, |column| matches!(column, 1 | 2))
}

pub fn marks(marks: &Marks) -> String {
    let row = |mark: &Mark| {
        let given =
            format!("{}/{}", mark.points.map_or("-".into(), points), points(mark.max_points));
        vec![(mark.name.clone(), PLAIN), (given, PLAIN)]
    };
    let headings = ["marked by hand", "points"].map(|heading| (heading.into(), DIM)).to_vec();
    let rows: Vec<_> = [headings].into_iter().chain(marks.items.iter().map(row)).collect();
    layout::table(&rows, |column| column == 1)
}

pub fn total(total: &Total) -> String {
    let score = total.score.map_or("none yet, as a score is missing".into(), |score| {
        format!("{}/{}", points(score), points(total.max_score))
    });
    match total.missing {
        0 => format!("Total: {score}\n"),
        missing => format!("Total: {score} ({} not handed in)\n", counted(missing, "problem")),
    }
}
