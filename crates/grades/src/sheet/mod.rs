//! Fills the grade column of the teacher's own sheet, and changes no other byte.

mod column;
mod identity;
#[cfg(test)]
mod tests;

pub use identity::Identity;

use super::figure::{Figure, tidy};
use super::people::{People, found};
use super::roster::ID_CLASH;
use super::student::{Student, remark_on};
use seedjudge_core::intake::{Row, Table, read_table};
use seedjudge_core::model::text::{counted, listed, shortened, visible};
use seedjudge_core::model::{InputError, ProblemGrades};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

pub struct Sheet {
    pub(super) table: Table,
    column: usize,
    class: Vec<Student>,
    /// The roster and the rest of the class. Absent for a Moodle download, whose ids are the
    /// worksheet's own.
    everyone: Option<Vec<Identity>>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    /// Such as `28 of 30 rows filled`.
    pub summary: String,
    pub remarks: Vec<String>,
}

impl Sheet {
    /// Refuses now what would fail after the grading of this `class`.
    pub(super) fn of(
        table: Table,
        named_column: Option<&str>,
        class: Vec<Student>,
        roster: Option<Vec<Identity>>,
    ) -> Result<Self, InputError> {
        let column = column::grades(&People::of(&table, &class)?, named_column)?;
        let everyone = roster.map(|mut everyone| {
            let listed: BTreeSet<_> = everyone.iter().map(|it| it.student.id.clone()).collect();
            let others = class.iter().filter(|student| !listed.contains(&student.id));
            everyone.extend(others.cloned().map(Identity::alone));
            everyone
        });
        let sheet = Self { table, column, class, everyone };
        sheet.check()?;
        Ok(sheet)
    }

    fn check(&self) -> Result<(), InputError> {
        let (people, students) = (self.people()?, &self.class);
        if people.best_column(students) == self.column {
            return Err(self
                .table
                .error(people.header, "the column for the grades holds the ids")
                .with_hint("name another with --sheet-column"));
        }
        if students.is_empty() {
            return Err(InputError::in_file(&self.table.path, "there is no submission to fill in"));
        }
        if self.join(&people, students).iter().all(Option::is_none) {
            let ids = listed(students.iter().take(3).map(Student::label));
            let remedy = match people.is_worksheet && self.everyone.is_some() {
                true => "; a roster with their ID numbers, addresses or names tells their rows",
                false => "",
            };
            return Err(InputError::in_file(&self.table.path, "no row has a submission's id")
                .with_hint(format!(
                    "is it this assignment's sheet? The submissions are {ids}{remedy}"
                )));
        }
        people.refuse_shared_ids(people.best_column(students))?;
        for row in &people.rows {
            self.maximum(&people, row)?;
        }
        self.table.with_cells(&[]).map(drop)
    }

    pub(super) fn people(&self) -> Result<People<'_>, InputError> {
        People::of(&self.table, &self.class)
    }

    /// Each with the id of the work.
    pub(super) fn rows_with_work<'a>(
        &'a self,
        people: &People<'a>,
    ) -> impl Iterator<Item = (&'a Row, &'a str)> {
        let joined = people.rows.clone().into_iter().zip(self.join(people, &self.class));
        joined.filter_map(|(row, student)| Some((row, self.class[student?].id.as_str())))
    }

    /// A cell is left as it was for anyone without a score: a `JE` never becomes a zero.
    pub fn fill(&self, problem: &ProblemGrades) -> Result<Filled, InputError> {
        let people = self.people()?;
        let students: Vec<_> = problem.submissions.iter().map(Student::from).collect();
        let join = self.join(&people, &students);
        let usual_mark = self.usual_mark(&people);
        let (mut changes, mut unscored, mut excused, mut replaced) =
            (vec![], vec![], vec![], vec![]);
        let (mut unassigned, mut locked) = (vec![], vec![]);
        let changeable = people.header.column(&["grade can be changed"]);
        for (&row, index) in people.rows.iter().zip(&join) {
            let Some(index) = *index else { continue };
            let (grade, old) = (&problem.submissions[index], row.cell(self.column));
            match grade.score {
                _ if old.eq_ignore_ascii_case("EX") => excused.push(students[index].label()),
                _ if old == "N/A" && !people.is_worksheet => {
                    unassigned.push(students[index].label())
                }
                None => unscored.push(students[index].label()),
                Some(score) => {
                    let new =
                        scaled(score, grade.max_score, self.maximum(&people, row)?, usual_mark);
                    let value = |cell| Figure::parse(cell).map(|figure| figure.value);
                    if !matches!(old, "" | "-") && value(old) != value(&new) {
                        replaced.push(format!("{} had {old}", students[index].id));
                    }
                    if changeable.is_some_and(|column| row.cell(column) == "No") {
                        locked.push(students[index].label());
                    }
                    changes.push((row, self.column, new));
                }
            }
        }
        let joined: BTreeSet<_> = join.iter().flatten().collect();
        let strangers = (0..students.len())
            .filter(|index| !joined.contains(index) && problem.submissions[*index].score.is_some());
        let remarks = [
            remark_on("left as they were in the sheet, for lack of a score", &unscored),
            remark_on("left as excused (EX) in the sheet", &excused),
            remark_on("left as not assigned (N/A) in the sheet", &unassigned),
            remark_on("locked or overridden in Moodle, which will skip their rows", &locked),
            remark_on("replaced in the filled sheet", &replaced),
            remark_on(
                "graded, but not in the sheet",
                strangers.map(|index| students[index].label()),
            ),
        ];
        Ok(Filled {
            bytes: self.table.with_cells(&changes)?,
            summary: format!("{} of {} filled", changes.len(), counted(people.rows.len(), "row")),
            remarks: remarks.into_iter().flatten().collect(),
        })
    }

    /// Whether the file is a copy of this sheet in which only other columns have been filled.
    pub fn is_filled_otherwise(&self, copy: &Path) -> bool {
        let Ok(copy) = read_table(copy) else { return false };
        let pairs = || self.table.rows.iter().zip(&copy.rows);
        pairs().any(|(own, other)| own.cells != other.cells)
            && pairs().all(|(own, other)| own.cell(self.column) == other.cell(self.column))
    }

    /// For each row, its student.
    fn join(&self, people: &People, students: &[Student]) -> Vec<Option<usize>> {
        let (Some(everyone), true) = (&self.everyone, people.is_worksheet) else {
            return join_by_id(people, students);
        };
        let joined = identity::join(people, everyone);
        // A column of ID numbers also has the names of students who go by their id.
        let has_names = self.class.iter().any(|student| student.name != student.id);
        let may_be_teams = has_names || people.header.column(&["group"]).is_some();
        let teams = people.join_teams(&self.class).unwrap_or_default();
        if may_be_teams && found(&teams) > found(&joined) {
            return join_by_id(people, students);
        }
        let places: HashMap<_, _> = students.iter().map(|it| &it.id).zip(0..).collect();
        joined.into_iter().map(|who| places.get(&everyone[who?].student.id).copied()).collect()
    }

    fn maximum(&self, people: &People, row: &Row) -> Result<Option<Figure>, InputError> {
        let Some((row, column)) = column::maximum(people, self.column, row) else {
            return Ok(None);
        };
        let cell = row.cell(column);
        let is_scale = people.header.column(&["scale"]) == Some(column);
        Figure::parse(cell).filter(|maximum| maximum.value > 0.0 && !is_scale).map(Some).ok_or_else(|| {
            let (cell, title) = (shortened(&visible(cell), 40), people.header.cell(self.column));
            self.table.error(row, format!("`{cell}` is not a maximum for the column `{title}`")).with_hint(
                "export the sheet with its maximum or Points Possible, for an assignment graded in points",
            )
        })
    }

    /// The mark of the sheet's other decimals, or else the one that goes with its separator.
    fn usual_mark(&self, people: &People) -> char {
        let cells = people.rows.iter().flat_map(|row| &row.cells);
        let seen =
            cells.filter_map(|cell| Figure::parse(cell)).find(|f| matches!(f.decimals, 1 | 2));
        let by_separator = if self.table.separator == ';' { ',' } else { '.' };
        seen.and_then(|figure| figure.mark).unwrap_or(by_separator)
    }
}

/// The LMS's sheet with the grades of a served course in it.
pub fn fill_sheet(
    table: Table,
    column: Option<&str>,
    roster: &[Identity],
    problem: &ProblemGrades,
) -> Result<Filled, InputError> {
    let class = problem.submissions.iter().map(Student::from).collect();
    Sheet::of(table, column, class, Some(roster.to_vec()))?.fill(problem)
}

fn join_by_id(people: &People, students: &[Student]) -> Vec<Option<usize>> {
    let column = people.best_column(students);
    let Some(teams) = people.join_teams(students) else { return people.join(column, students) };
    // A member of a team that handed in nothing can still have a score, from an override.
    let known = students.iter().map(|it| (it.id.trim_end_matches(ID_CLASH), it.name.as_str()));
    let known: HashMap<_, _> = known.zip(0..).collect();
    let absent = |row: &Row| known.get(&(people.id(row, column), &*people.name(row)?)).copied();
    people.rows.iter().zip(teams).map(|(row, team)| team.or_else(|| absent(row))).collect()
}

fn scaled(score: f64, out_of: f64, maximum: Option<Figure>, usual_mark: char) -> String {
    let value = match maximum {
        // Moodle skips a row whose grade is out of range.
        Some(maximum) if out_of > 0.0 => (score / out_of).clamp(0.0, 1.0) * maximum.value,
        _ => score,
    };
    let decimals = maximum.map_or(0, |maximum| maximum.decimals).clamp(2, 5);
    let unit = 10_f64.powi(decimals as i32);
    // Halves go up, as in a spreadsheet, where formatting alone would round them to even.
    let value = tidy(value * unit).round() / unit;
    let mark = maximum.and_then(|maximum| maximum.mark).unwrap_or(usual_mark);
    format!("{value:.decimals$}").replace('.', &mark.to_string())
}
