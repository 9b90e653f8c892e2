//! Which column of a sheet takes the grades, and out of how much.

use crate::figure::Figure;
use crate::people::People;
use seedjudge_core::intake::{Row, fold};
use seedjudge_core::model::InputError;

const GRADE_TITLES: [&str; 2] = ["grade", "score"];
const MAXIMUM_TITLES: [&str; 5] =
    ["maximum grade", "max grade", "max score", "max points", "maximum"];

/// The column that the teacher named, or else the only one that it can be.
pub fn grades(people: &People, named: Option<&str>) -> Result<usize, InputError> {
    let titles = &people.header.cells;
    let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..titles.len()).filter(|&column| test(&titles[column])).collect()
    };
    let assignments = those(&|title| assignment(title).is_some());
    let candidates = match named {
        Some(name) => [
            those(&|title| title == name),
            those(&|title| fold(assignment(title).unwrap_or(title)) == fold(name)),
            those(&|title| fold(title) == fold(name)),
        ],
        None => [assignments.clone(), those(&|t| GRADE_TITLES.contains(&&*fold(t))), Vec::new()],
    };
    let candidates = candidates.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
    if let [column] = candidates[..] {
        return Ok(column);
    }
    let cause = match (named, candidates.is_empty()) {
        (Some(name), true) => format!("there is no column `{name}`"),
        (Some(name), false) => format!("several columns are called `{name}`"),
        (None, _) => "it is not clear which column takes the grades".to_owned(),
    };
    let likely = (0..titles.len()).filter(|&column| is_followed_by_maximum(people, column));
    let offered = [candidates, assignments, likely.collect(), those(&|title| !title.is_empty())];
    let offered = offered.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default();
    let offered: Vec<_> = offered.iter().map(|&column| format!("\"{}\"", titles[column])).collect();
    let hint = format!("name it with --sheet-column: {}", offered.join(" or "));
    Err(people.table.error(people.header, cause).with_hint(hint))
}

/// The cell that holds a row's maximum. None in a sheet that has no maximum.
pub fn maximum<'a>(people: &People<'a>, grades: usize, row: &'a Row) -> Option<(&'a Row, usize)> {
    if let Some(column) = people.header.column(&MAXIMUM_TITLES) {
        return Some((row, column));
    }
    if people.is_worksheet {
        return Some((row, grades + 1));
    }
    // Canvas has it in the last row between the header and the students.
    let first_student = people.rows.first().map_or(0, |first| first.line);
    let rows = &people.table.rows;
    let above = rows[..rows.partition_point(|row| row.line < first_student)].last();
    let points = above.filter(|above| above.line > people.header.line);
    let is_assignment = assignment(people.header.cell(grades)).is_some();
    points.or(is_assignment.then_some(people.header)).map(|row| (row, grades))
}

/// `Lab 3` for Canvas's `Lab 3 (55012)`.
fn assignment(title: &str) -> Option<&str> {
    let (name, number) = title.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u64>().ok().map(|_| name)
}

/// In every language, a worksheet has the maximum right after the grade.
fn is_followed_by_maximum(people: &People, column: usize) -> bool {
    let first = people.rows.first().map_or("", |row| row.cell(column + 1));
    people.is_worksheet
        && !people.header.cell(column).is_empty()
        && Figure::parse(first).is_some()
        && people.rows.iter().all(|row| row.cell(column + 1) == first)
}
