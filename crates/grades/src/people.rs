//! Joins the rows of a roster, a sheet or a late list to a class.

use super::figure::Figure;
use super::names::{loosely, unambiguous};
use super::student::Student;
use super::worksheet::{self, as_downloaded, participant};
use seedjudge_core::intake::{Row, Table};
use seedjudge_core::model::InputError;
use std::collections::{BTreeMap, HashMap, HashSet};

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
const HEADER_SEARCH_ROWS: usize = 20;

/// The rows of a table that stand for students.
pub struct People<'a> {
    pub table: &'a Table,
    pub header: &'a Row,
    pub rows: Vec<&'a Row>,
    /// A Moodle grading worksheet, whose ids read `Participant 70123` in the teacher's language.
    pub is_worksheet: bool,
    id_columns: Vec<usize>,
    team_column: Option<usize>,
}

impl<'a> People<'a> {
    /// The `class` tells which column holds the ids where no title does.
    pub fn of(table: &'a Table, class: &[Student]) -> Result<Self, InputError> {
        if let Some((header, column)) = worksheet::find(&table.rows, class)
            && is_moodles(&table.rows[header], &table.rows[header + 1..], column, class)
        {
            let rows = table.rows[header + 1..].iter();
            let rows: Vec<_> = rows.filter(|row| participant(row.cell(column)).is_some()).collect();
            let header = &table.rows[header];
            let team_column = worksheet::team_column(header, &rows, column, class);
            return Ok(Self {
                table,
                header,
                rows,
                is_worksheet: true,
                id_columns: vec![column],
                team_column,
            });
        }
        let titles: Vec<_> = ID_TITLES.into_iter().chain(NAME_TITLES).collect();
        let titled = table.under_header(&titles);
        let lacks_ids = |error: InputError| {
            error.with_hint("start it with a header such as `id,name`, or use the LMS's own export")
        };
        let (header, rows) =
            titled.clone().or_else(|error| under_widest(table).ok_or(lacks_ids(error)))?;
        let columns = |titles: &[&str]| titles.iter().filter_map(|t| header.column(&[t])).collect();
        let mut id_columns: Vec<usize> = columns(&ID_TITLES);
        if id_columns.is_empty() {
            id_columns = columns(&NAME_TITLES);
        }
        // Canvas puts `Points Possible` and `Manual Posting` rows, which have no id, above the students.
        let has = |titles: &[&str]| header.column(titles).is_some();
        let is_canvas =
            has(&["sis login id", "sis user id"]) || has(&["student"]) && has(&["section"]);
        let first_id = id_columns.first().copied().unwrap_or_default();
        let is_about_columns = |row: &&Row| {
            row.cell(first_id).is_empty()
                && (is_canvas || row.column(&["points possible"]).is_some())
        };
        let is_remark = |row: &Row| {
            let first = row.filled().next().unwrap_or_default();
            first.starts_with("# ") || first.eq_ignore_ascii_case("total")
        };
        let rows = rows.iter().skip_while(is_about_columns);
        let rows = rows.filter(|row| row.cells != header.cells && !is_remark(row));
        let mut people = Self {
            table,
            header,
            rows: without_footer(rows.collect(), first_id, class),
            is_worksheet: false,
            id_columns,
            team_column: None,
        };
        let finds_nobody = found(&people.join(people.best_column(class), class)) == 0;
        if titled.is_err() || finds_nobody && header.column(&["id"]).is_none() {
            match people.column_that_fits(class) {
                Some(column) => people.id_columns = vec![column],
                None => drop(titled.map_err(lacks_ids)?),
            }
        }
        Ok(people)
    }

    /// The only column, whatever its title, in which most of the class is found. One that counts
    /// the rows could match by chance, and a title that is itself an id means there is no header.
    fn column_that_fits(&self, class: &[Student]) -> Option<usize> {
        let ids: HashSet<_> = class.iter().map(|student| loosely(&student.id)).collect();
        let mut found: BTreeMap<usize, HashSet<String>> = BTreeMap::new();
        for row in &self.rows {
            let cells = (0..row.cells.len()).map(|column| (column, loosely(self.id(row, column))));
            for (column, id) in cells.filter(|(_, id)| !id.is_empty() && ids.contains(id)) {
                found.entry(column).or_default().insert(id);
            }
        }
        found.retain(|&column, found| {
            let title = self.header.cell(column);
            let counts_rows =
                (1..).zip(&self.rows).all(|(n, row)| row.cell(column) == n.to_string());
            found.len() * 2 > ids.len().min(self.rows.len())
                && !counts_rows
                && !title.ends_with(|c: char| c.is_ascii_digit())
                && !ids.contains(&loosely(title))
        });
        if found.len() == 1 { found.into_keys().next() } else { None }
    }

    /// The column of ids that the most students are found in. Ids of different kinds can collide,
    /// so a join uses one column only.
    pub fn best_column(&self, students: &[Student]) -> usize {
        let columns = self.id_columns.iter().copied().rev();
        columns.max_by_key(|&column| found(&self.join(column, students))).unwrap_or_default()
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
            if id.is_empty() { None } else { exact.get(id).copied().or(alike) }
        };
        self.rows.iter().map(find).collect()
    }

    /// For each row, the index of its team, if the work is by teams. Moodle numbers such work by
    /// the group, and that number can equal some participant's, so only the name will do.
    pub fn join_teams(&self, students: &[Student]) -> Option<Vec<Option<usize>>> {
        let column = self.team_column?;
        let teams = unambiguous(students.iter().map(|student| as_downloaded(&student.name)));
        let team = |row: &&Row| *teams.get(&as_downloaded(row.cell(column)))?;
        Some(self.rows.iter().map(team).collect())
    }

    /// A student in two sections has two rows, but one id under two names is a slip.
    pub fn refuse_shared_ids(&self, column: usize) -> Result<(), InputError> {
        let mut seen = HashMap::new();
        for &row in &self.rows {
            let id = self.id(row, column);
            let first = *seen.entry(id).or_insert(row);
            if !id.is_empty() && first.line != row.line && self.name(first) != self.name(row) {
                let cause =
                    format!("the id {id} is also on line {}, under another name", first.line);
                return Err(self
                    .table
                    .error(row, cause)
                    .with_hint("give each student their own id"));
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

/// How many rows a join has found somebody for.
pub fn found(join: &[Option<usize>]) -> usize {
    join.iter().flatten().count()
}

/// Ids such as `Adams1` or `Student 7` only look like Moodle's participants, so more must speak for
/// a worksheet: its English words, the download's numbers, or its column of the maximum grade.
fn is_moodles(header: &Row, below: &[Row], column: usize, class: &[Student]) -> bool {
    let is_entry = |row: &&Row| row.filled().count() > 1 && row.cells != header.cells;
    let rows: Vec<_> = below.iter().filter(is_entry).collect();
    let Some(first) = rows.first().copied().or(below.first()) else { return false };
    if header.column(&["identifier"]).is_some() && first.cell(column).starts_with("Participant") {
        return true;
    }
    let numbers: Option<HashSet<_>> =
        rows.iter().map(|row| participant(row.cell(column))).collect();
    let Some(numbers) = numbers else { return false };
    let is_maximum = |at: usize| {
        // Without decimals it could be a year, unless the grades are still to come beside it.
        let is_ungraded = || rows.iter().all(|row| row.cell(at - 1).is_empty());
        let is_like_one = |it: Figure| it.decimals > 0 || it.value <= 100.0 && is_ungraded();
        Figure::parse(first.cell(at)).is_some_and(is_like_one)
            && rows.iter().all(|row| row.cell(at) == first.cell(at))
    };
    class.iter().any(|student| numbers.contains(student.id.as_str()))
        || worksheet::team_column(header, &rows, column, class).is_some()
        || (column + 1..header.cells.len()).any(is_maximum)
}

/// Leaves out last rows such as `Exported on 3 May 2027`, unless the ids above are like that too.
fn without_footer<'a>(mut rows: Vec<&'a Row>, ids: usize, class: &[Student]) -> Vec<&'a Row> {
    let is_sentence = |row: &Row| {
        let filled: Vec<_> = row.filled().collect();
        let text = if let [only] = filled[..] { only } else { row.cell(ids) };
        // A name can be as long, but has no digit.
        let has_digit = filled.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        let reads_as_one = text.contains(": ") || text.split_whitespace().count() > 2 && has_digit;
        reads_as_one && class.iter().all(|student| student.id != text)
    };
    if let Some(last) = rows.iter().rposition(|row| !is_sentence(row))
        && !rows[..last].iter().any(|row| is_sentence(row))
        && (rows[last + 1..].iter().all(|row| row.cell(ids).is_empty())
            || !rows[..=last].iter().any(|row| row.cell(ids).contains(' ')))
    {
        rows.truncate(last + 1);
    }
    rows
}

/// The first of the fullest rows at the top, and the rows below it.
fn under_widest(table: &Table) -> Option<(&Row, &[Row])> {
    let filled = |&at: &usize| table.rows[at].filled().count();
    let header = (0..table.rows.len().min(HEADER_SEARCH_ROWS)).rev().max_by_key(filled)?;
    Some((&table.rows[header], &table.rows[header + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::enrolled;

    fn ids(roster: &str) -> Vec<String> {
        let table = Table::parse("r.csv".as_ref(), roster.as_bytes()).unwrap();
        enrolled(&table).unwrap().into_iter().map(|(_, it)| it.student.id).collect()
    }

    #[test]
    fn a_wide_roster_keeps_its_ids_as_written() {
        let classes = [
            ["Adams1", "bakerj", "chenw"],
            ["Student1", "Student2", "Student3"],
            ["Team 1", "Team 2", "Team 3"],
            ["資工101", "資工102", "資工103"],
        ];
        for (title, class) in
            ["id", "Identifier"].into_iter().flat_map(|it| classes.map(|c| (it, c)))
        {
            let rows = class.map(|id| format!("{id},N{id}N,x@example.edu,A,2027\n")).concat();
            assert_eq!(ids(&format!("{title},name,email,section,year\n{rows}")), class);
        }
    }

    #[test]
    fn a_worksheet_is_known_by_its_words_or_by_its_maximum_grade() {
        assert_eq!(ids("Identifier,Full name\nParticipant 7,Ada\nParticipant 8,Bo\n"), ["7", "8"]);
        let german = "ID;Name;Status;Bewertung;Bestwertung\nTeilnehmer/in7;Ada;;;20,00\nTeilnehmer/in8;Bo;;;20,00\n";
        assert_eq!(ids(german), ["7", "8"]);
    }

    #[test]
    fn a_fence_a_comment_and_a_total_are_no_students() {
        assert_eq!(ids("```\nid,name\nada,Ada\n# left: cy\nbo,Bo\nTotal,2\n```\n"), ["ada", "bo"]);
    }

    #[test]
    fn a_footer_is_no_student_and_a_last_student_is_no_footer() {
        let footers =
            ["Exported on 2027-05-03 by Kim", "Exported on Monday, 3 May", "Source: registry"];
        for footer in footers {
            assert_eq!(ids(&format!("id,name\nada,Ada\n\n{footer}\nPage 1 of 1\n")), ["ada"]);
        }
        assert_eq!(ids("name,id\nAda,ada\nExported on 3 May\n"), ["ada"]);
        assert_eq!(ids("id\nada\nMaria de la Cruz\n"), ["ada", "Maria de la Cruz"]);
        assert_eq!(ids("id\nTeam 1\nTeam 2 B\n"), ["Team 1", "Team 2 B"]);
    }

    #[test]
    fn a_first_student_without_an_id_is_not_taken_for_a_row_of_canvas() {
        assert_eq!(ids("id,name,section\n,Ada,A\nbo,Bo,A\n"), ["", "bo"]);
    }
}
