//! Joins the rows of a roster, a sheet or a late list to a class.

use super::student::Student;
use crate::intake::{Row, Table, fold};
use crate::model::InputError;
use std::collections::{HashMap, HashSet};

/// The titles of a column that can hold ids, the likeliest first.
const ID_TITLES: [&str; 17] = [
    "id",
    "identifier",
    "student id",
    "student number",
    "id number",
    "user id",
    "sis user id",
    "sis login id",
    "username",
    "login",
    "netid",
    "github username",
    "email",
    "email address",
    "student",
    "学号",
    "學號",
];
const NAME_TITLES: [&str; 5] = ["full name", "name", "student name", "student", "姓名"];
const GROUP_TITLES: [&str; 16] = [
    "group",
    "gruppe",
    "groupe",
    "grupo",
    "gruppo",
    "groep",
    "grupp",
    "grupa",
    "grup",
    "skupina",
    "ryhmä",
    "группа",
    "小组",
    "群組",
    "グループ",
    "그룹",
];

/// The rows of a table that stand for students.
pub struct People<'a> {
    pub header: &'a Row,
    pub rows: Vec<&'a Row>,
    /// A Moodle grading worksheet, whose ids read `Participant 70123` in the teacher's language.
    pub is_worksheet: bool,
    id_columns: Vec<usize>,
}

impl<'a> People<'a> {
    pub fn of(table: &'a Table) -> Result<Self, InputError> {
        if let Some((header, column)) = find_worksheet(&table.rows) {
            let rows = table.rows[header + 1..].iter();
            let rows = rows.filter(|row| participant(row.cell(column)).is_some()).collect();
            let header = &table.rows[header];
            return Ok(Self { header, rows, is_worksheet: true, id_columns: vec![column] });
        }
        let titles: Vec<_> = ID_TITLES.into_iter().chain(NAME_TITLES).collect();
        let (header, rows) = table.under_header(&titles).map_err(|error| {
            error.with_hint("start it with a header such as `id,name`, or use the LMS's own export")
        })?;
        let columns = |titles: &[&str]| titles.iter().filter_map(|t| header.column(&[t])).collect();
        let mut id_columns: Vec<usize> = columns(&ID_TITLES);
        if id_columns.is_empty() {
            id_columns = columns(&NAME_TITLES);
        }
        // Canvas puts `Points Possible` and `Manual Posting` rows, which have no id, above the students.
        let is_canvas = header.column(&["sis login id", "sis user id", "section"]).is_some();
        let first_id = id_columns.first().copied().unwrap_or_default();
        let is_about_columns = |row: &&Row| {
            row.cell(first_id).is_empty()
                && (is_canvas || row.column(&["points possible"]).is_some())
        };
        let rows = rows.iter().skip_while(is_about_columns).filter(|row| row.cells != header.cells);
        Ok(Self { header, rows: rows.collect(), is_worksheet: false, id_columns })
    }

    /// The column of ids that the most students are found in. Ids of different kinds can collide,
    /// so a join uses one column only.
    pub fn best_column(&self, students: &[Student]) -> usize {
        let found = |&column: &usize| self.join(column, students).iter().flatten().count();
        self.id_columns.iter().copied().rev().max_by_key(found).unwrap_or_default()
    }

    /// For each row, the index of the student who has its id.
    pub fn join(&self, column: usize, students: &[Student]) -> Vec<Option<usize>> {
        let exact: HashMap<_, _> = students.iter().map(|s| s.id.as_str()).zip(0..).collect();
        let loose = unambiguous(students.iter().map(|student| loosely(&student.id)));
        let rows = unambiguous(self.rows.iter().map(|row| loosely(self.id(row, column))));
        let find = |row: &&Row| {
            let id = self.id(row, column);
            let key = loosely(id);
            let alike = rows.get(&key).copied().flatten().and(loose.get(&key).copied().flatten());
            exact.get(id).copied().or(alike).filter(|_| !id.is_empty())
        };
        self.rows.iter().map(find).collect()
    }

    /// For each row, the index of its team, if the work is by teams. Moodle numbers such work by
    /// the group, and that number can equal some participant's, so only the name will do.
    pub fn join_teams(&self, students: &[Student]) -> Option<Vec<Option<usize>>> {
        let teams = unambiguous(students.iter().map(|student| as_downloaded(&student.name)));
        // In a language that we have no title for, it is the column in which those names recur.
        let holds_teams = |&column: &usize| {
            let names = self.rows.iter().map(|row| as_downloaded(row.cell(column)));
            let members: Vec<_> = names.filter(|name| teams.contains_key(name)).collect();
            let distinct = members.iter().collect::<HashSet<_>>().len();
            distinct > 0 && members.len() * 2 >= distinct * 3 && !self.is_full_name(column)
        };
        let titled = self.header.column(&GROUP_TITLES);
        let column = titled
            .or_else(|| (0..self.header.cells.len()).find(holds_teams))
            .filter(|_| self.is_worksheet)?;
        let found = self.rows.iter().map(|row| teams.get(&as_downloaded(row.cell(column))));
        let found: Vec<_> = found.collect();
        let is_by_teams = found.iter().any(Option::is_some);
        is_by_teams.then(|| found.into_iter().map(|team| *team?).collect())
    }

    /// A worksheet's names follow its participants, and namesakes are no team.
    fn is_full_name(&self, column: usize) -> bool {
        self.id_columns.first().is_some_and(|id| column == id + 1)
    }

    /// A student in two sections has two rows, but one id under two names is a slip.
    pub fn refuse_shared_ids(&self, table: &Table, column: usize) -> Result<(), InputError> {
        let mut seen = HashMap::new();
        for &row in &self.rows {
            let id = self.id(row, column);
            let first = *seen.entry(id).or_insert(row);
            if !id.is_empty() && first.line != row.line && self.name(first) != self.name(row) {
                let cause =
                    format!("the id {id} is also on line {}, under another name", first.line);
                return Err(table.error(row, cause).with_hint("give each student their own id"));
            }
        }
        Ok(())
    }

    pub fn id(&self, row: &'a Row, column: usize) -> &'a str {
        let cell = row.cell(column);
        // A column of numbers may have passed through a tool that writes 40211 as 40211.0.
        let whole = cell.strip_suffix(".0").filter(|number| number.parse::<u64>().is_ok());
        if self.is_worksheet { participant(cell) } else { whole }.unwrap_or(cell)
    }

    pub fn name(&self, row: &Row) -> Option<String> {
        let part = |titles: &[&str]| self.header.column(titles).map(|column| row.cell(column));
        let first = part(&["first name", "given name"]);
        let name = match (part(&NAME_TITLES), first, part(&["last name", "surname", "family name"]))
        {
            (Some(name), ..) => name.to_owned(),
            (None, Some(first), Some(last)) => format!("{first} {last}"),
            _ => return None,
        };
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    }
}

/// Each key's index, or None for a key that occurs twice.
fn unambiguous(keys: impl Iterator<Item = String>) -> HashMap<String, Option<usize>> {
    let mut indices = HashMap::new();
    for (index, key) in keys.enumerate() {
        indices.entry(key).and_modify(|found| *found = None).or_insert(Some(index));
    }
    indices
}

/// A group's name without what Moodle leaves out of a file's name.
fn as_downloaded(name: &str) -> String {
    name.replace('_', " ").replace(|c| r#"&<>"`|':\/"#.contains(c), "")
}

/// An id without what people and spreadsheets change: case, leading zeros, an address's domain.
fn loosely(id: &str) -> String {
    id.split('@').next().unwrap_or(id).trim_start_matches('0').to_lowercase()
}

/// The number in `Participant 70123`, `Teilnehmer/in70123` or `参与者70123`.
fn participant(cell: &str) -> Option<&str> {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    // `s1234567` and `student12` are somebody's own ids.
    let is_word = prefix.ends_with(char::is_whitespace)
        || prefix.contains('/')
        || !prefix.is_ascii()
        || prefix.starts_with(|c: char| c.is_ascii_uppercase()) && prefix.len() >= 8;
    (is_word && prefix.len() < cell.len() && !prefix.contains(|c: char| c.is_ascii_digit()))
        .then(|| &cell[prefix.len()..])
}

/// The header's index and the column of participants, which all have one prefix.
fn find_worksheet(rows: &[Row]) -> Option<(usize, usize)> {
    let prefix = |row: &Row, column| {
        let cell = row.cell(column);
        participant(cell).map(|number| fold(&cell[..cell.len() - number.len()]))
    };
    rows.windows(2).take(20).enumerate().find_map(|(index, pair)| {
        let [header, first] = pair else { return None };
        let named = header.column(&["identifier"]);
        // In another language, it is the first column of a table as wide as a worksheet.
        let is_wide = header.cells.iter().filter(|cell| !cell.is_empty()).count() >= 5;
        let is_export = header.column(&["sis login id", "sis user id", "student"]).is_some();
        let start = header.cells.iter().position(|cell| !cell.is_empty());
        let column = named.or(start.filter(|_| is_wide && !is_export))?;
        let shared = prefix(first, column)?;
        let mut others = rows[index + 1..].iter().filter_map(|row| prefix(row, column));
        others.all(|other| other == shared).then_some((index, column))
    })
}
