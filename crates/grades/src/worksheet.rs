//! Moodle's grading worksheet, which comes in the teacher's language and with varying columns.

use super::student::Student;
use seedjudge_core::intake::{Row, fold};
use std::collections::HashSet;

/// The team stands before the grade, after no more than a site's few identity fields.
const COLUMNS_BEFORE_GRADE: usize = 40;

/// The header's index and the column of participants, which all have one prefix.
pub fn find(rows: &[Row], class: &[Student]) -> Option<(usize, usize)> {
    let prefix = |row: &Row, column| {
        let cell = row.cell(column);
        participant(cell).map(|number| fold(&cell[..cell.len() - number.len()]))
    };
    let ids: HashSet<_> = class.iter().map(|student| student.id.to_lowercase()).collect();
    rows.windows(2).take(20).enumerate().find_map(|(index, pair)| {
        let [header, first] = pair else { return None };
        let named = header.column(&["identifier"]);
        // In another language, it is the first column of a table as wide as a worksheet.
        let is_wide = header.filled().count() >= 5;
        let is_other = header.column(&["sis login id", "sis user id", "student"]).is_some();
        let start = header.cells.iter().position(|cell| !cell.is_empty());
        let column = named.or(if is_wide && !is_other { start } else { None })?;
        let shared = prefix(first, column)?;
        // `Team12` may be the very name of somebody's folder.
        let fits = |row: &Row| {
            prefix(row, column).is_none_or(|other| other == shared)
                && !ids.contains(&row.cell(column).to_lowercase())
        };
        let is_header = prefix(header, column).is_none();
        (is_header && rows[index + 1..].iter().all(fits)).then_some((index, column))
    })
}

/// The number in `Participant 70123`, `Teilnehmer/in70123`, `Peserta70123` or `参与者70123`.
pub fn participant(cell: &str) -> Option<&str> {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    // `s1234567`, `AB123` and `student12` are somebody's own ids.
    let is_capitalised = matches!(prefix.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', _, _, ..]);
    let is_word = is_capitalised
        || prefix.ends_with(char::is_whitespace)
        || prefix.contains('/')
        || !prefix.is_ascii();
    (is_word && prefix.len() < cell.len() && !prefix.contains(|c: char| c.is_ascii_digit()))
        .then(|| &cell[prefix.len()..])
}

/// The column that names the teams, if the work is by teams. Under a translated title, it is the
/// one that names most of the download. The participants' own names follow their `ids`.
pub fn team_column(header: &Row, rows: &[&Row], ids: usize, class: &[Student]) -> Option<usize> {
    let teams: HashSet<_> = class.iter().map(|student| as_downloaded(&student.name)).collect();
    let named_in = |column| {
        let names = rows.iter().map(|row| as_downloaded(row.cell(column)));
        names.filter(|name| teams.contains(name)).collect::<HashSet<_>>().len()
    };
    let mut others = ids + 2..header.cells.len().min(COLUMNS_BEFORE_GRADE);
    let titled = header.column(&["group"]).filter(|&column| named_in(column) > 0);
    titled.or_else(|| others.find(|&column| named_in(column) * 2 > teams.len()))
}

/// A team's name without what Moodle escapes, drops or replaces on the way to a file's name.
pub fn as_downloaded(name: &str) -> String {
    let kept = name.replace(|c| r#"&<>"`|':\/."#.contains(c), "").replace(['_', '?', '*'], " ");
    let plain = ["amp;", "lt;", "gt;"].iter().fold(kept, |name, entity| name.replace(entity, ""));
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}
