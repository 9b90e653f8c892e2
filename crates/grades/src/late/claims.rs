//! What the teacher's list and the LMS's sheet say about when work came. File times are never used.

use crate::figure::Figure;
use crate::people::People;
use crate::student::{Student, unknown_id};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use seedjudge_core::intake::{Row, Table};
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_core::model::{InputError, moment};
use std::collections::HashMap;

const PENALTY_TITLES: [&str; 4] = ["penalty", "percent", "late penalty", "penalty percent"];
const TIME_TITLES: [&str; 9] = [
    "submitted",
    "submitted at",
    "submitted on",
    "submission time",
    "submission date",
    "handed in",
    "timestamp",
    "time",
    WORKSHEET_TIME,
];
const WORKSHEET_TIME: &str = "Last modified (submission)";

/// What one file says about one student.
#[derive(Clone, Default)]
pub struct Claim {
    pub is_late: bool,
    pub denies_work: bool,
    pub written_time: Option<String>,
    pub handed_in: Option<Timestamp>,
    /// A due time of the student's own.
    pub due: Option<Timestamp>,
    pub penalty: Option<f64>,
}

pub type Claims = HashMap<String, Claim>;

/// A row of the list whose id is not in the class.
pub struct Stray {
    pub id: String,
    pub error: InputError,
}

/// Reads `10` or `10%`, from 0 to 100.
pub fn percent(text: &str) -> Result<f64, &'static str> {
    let figure = Figure::parse(text.trim_end_matches('%').trim_end());
    let percent = figure.map(|figure| figure.value).filter(|&percent| percent <= 100.0);
    percent.ok_or("a penalty is a percentage from 0 to 100")
}

/// A spreadsheet that has lost a cell's format writes 25% as `0.25`.
fn penalty_in(cell: &str) -> Result<f64, &'static str> {
    match percent(cell)? {
        small if small > 0.0 && small < 1.0 && !cell.ends_with('%') => Err(
            "it could be a fraction or a percentage: write it with its sign, as in 25% or 0.25%",
        ),
        percent => Ok(percent),
    }
}

/// Times are read only given the `zone` of a due time.
pub fn in_list(
    table: &Table,
    students: &[Student],
    zone: Option<&TimeZone>,
) -> Result<(Claims, Vec<Stray>), InputError> {
    let people = People::of(table, students)?;
    let column = people.best_column(students);
    let (mut claims, mut strays) = (Claims::new(), Vec::new());
    for (&row, student) in people.rows.iter().zip(people.join(column, students)) {
        let id = people.id(row, column);
        let Some(student) = student else {
            let error = table.error(row, format!("no student has the id `{id}`"));
            strays.push(Stray { id: id.to_owned(), error: unknown_id(error, id, students) });
            continue;
        };
        let penalty = cell(&people, row, &PENALTY_TITLES).map(|cell| {
            penalty_in(cell).map_err(|hint| {
                table.error(row, format!("`{cell}` is not a penalty")).with_hint(hint)
            })
        });
        let written = cell(&people, row, &TIME_TITLES);
        let claim = Claim {
            is_late: true,
            written_time: written.map(String::from),
            handed_in: time(table, row, written, zone)?,
            penalty: penalty.transpose()?,
            ..Claim::default()
        };
        let said = (claim.handed_in, claim.penalty);
        let other = claims.insert(students[student].id.clone(), claim);
        if other.is_some_and(|other| (other.handed_in, other.penalty) != said) {
            return Err(table
                .error(row, format!("{id} is listed with two penalties or times"))
                .with_hint("keep one row for each student"));
        }
    }
    Ok((claims, strays))
}

/// What an English Moodle worksheet says. `rows` are those of students, each with the id.
pub fn in_worksheet<'a>(
    people: &People,
    rows: impl Iterator<Item = (&'a Row, &'a str)>,
    zone: Option<&TimeZone>,
) -> Result<Claims, InputError> {
    let (table, mut claims) = (people.table, Claims::new());
    for (row, id) in rows {
        let status = || cell(people, row, &["status"]).unwrap_or_default().split(" - ");
        let extension = status().find_map(|part| part.strip_prefix("Extension granted until: "));
        let written = cell(people, row, &[WORKSHEET_TIME]);
        let claim = Claim {
            is_late: status().any(|part| part.ends_with(" late")),
            denies_work: status().any(|part| part == "No submission"),
            written_time: written.map(String::from),
            handed_in: time(table, row, written, zone)?,
            due: time(table, row, extension.or(cell(people, row, &["due date"])), zone)?,
            penalty: None,
        };
        // A team has a row for each member, and the longest extension among them.
        let known = claims.entry(id.to_owned()).or_insert_with(|| claim.clone());
        (known.is_late, known.due) = (known.is_late && claim.is_late, known.due.max(claim.due));
    }
    Ok(claims)
}

/// In another language, neither the column nor the months are known.
pub fn require_times(people: &People) -> Result<(), InputError> {
    people.table.require(people.header, &[WORKSHEET_TIME]).map(drop).map_err(|error| {
        error.with_hint(
            "[late] needs it: download the worksheet in English, or give the times with --late",
        )
    })
}

/// Moodle writes `-` for no time, and may put an apostrophe before it.
fn cell<'a>(people: &People, row: &'a Row, titles: &[&str]) -> Option<&'a str> {
    let cell = row.cell(people.header.column(titles)?);
    Some(cell).filter(|cell| !matches!(*cell, "" | "-" | "'-"))
}

fn time(
    table: &Table,
    row: &Row,
    text: Option<&str>,
    zone: Option<&TimeZone>,
) -> Result<Option<Timestamp>, InputError> {
    let Some((text, zone)) = text.zip(zone) else { return Ok(None) };
    moment::in_zone(text, zone).map(|moment| Some(moment.timestamp())).map_err(|cause| {
        table
            .error(row, format!("`{}` {cause}", shortened(&visible(text), 60)))
            .with_hint("write it as 2027-02-09 00:03, or download the worksheet in English")
    })
}
