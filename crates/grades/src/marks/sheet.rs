//! The spreadsheet in which the teacher gives marks. It only ever gains rows and columns.

use super::comment::comment_in;
use super::titles::{is_title_of, stray_columns, title};
use crate::figure::Figure;
use crate::people::People;
use crate::report::csv_bytes;
use crate::student::Student;
use seedjudge_core::intake::{Row, Table, read_table};
use seedjudge_core::model::text::{points, shortened, visible};
use seedjudge_core::model::{InputError, Marks, prose};
use std::collections::HashMap;
use std::path::Path;

/// Where things stand in a row.
struct Columns {
    id: usize,
    name: usize,
    items: Vec<usize>,
    comment: usize,
    source: usize,
}

pub struct MarksSheet {
    rubric: Marks,
    separator: char,
    /// Titles and header included.
    rows: Vec<Vec<String>>,
    columns: Columns,
    /// The row and the marks of each student who has one.
    marked: HashMap<String, (usize, Marks)>,
    /// The ids of rows that hold marks and are nobody's.
    pub strangers: Vec<String>,
    /// The titles of columns that hold marks for no item.
    pub stray_columns: Vec<String>,
    pub has_changed: bool,
}

impl MarksSheet {
    /// A file that is not there yet is an empty sheet.
    pub fn read(path: &Path, rubric: &Marks, class: &[Student]) -> Result<Self, InputError> {
        let table = if path.exists() { read_table(path)? } else { Table::parse(path, b"id\n")? };
        Self::of(&table, rubric, class)
    }

    pub(super) fn of(table: &Table, rubric: &Marks, class: &[Student]) -> Result<Self, InputError> {
        let as_written =
            |it: &Student| Student { id: prose::spreadsheet_cell(&it.id), ..it.clone() };
        let written: Vec<_> = class.iter().map(as_written).collect();
        let people = People::of(table, &written)?;
        table.require(people.header, &["id"])?;
        let stray_columns = stray_columns(&people, rubric)?;
        let place = |row: &Row| table.rows.partition_point(|other| other.line < row.line);
        let mut rows: Vec<_> = table.rows.iter().map(|row| row.cells.clone()).collect();
        let header = &mut rows[place(people.header)];
        // A new column must not land on cells that have no title.
        header
            .resize(table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0), String::new());
        let columns = Columns::in_header(header, rubric);
        let mut sheet = Self {
            has_changed: *header != people.header.cells,
            rubric: rubric.clone(),
            separator: table.separator,
            rows,
            columns,
            marked: HashMap::new(),
            strangers: Vec::new(),
            stray_columns,
        };
        for (&row, student) in people.rows.iter().zip(people.join(sheet.columns.id, &written)) {
            let (id, marks) = (row.cell(sheet.columns.id), sheet.marks_in(table, row)?);
            let Some(student) = student else {
                sheet.strangers.extend((marks != *rubric).then(|| id.to_owned()));
                continue;
            };
            if sheet.marked.insert(class[student].id.clone(), (place(row), marks)).is_some() {
                return Err(table
                    .error(row, format!("{} has a second row", visible(id)))
                    .with_hint("keep one row for each student"));
            }
        }
        Ok(sheet)
    }

    fn marks_in(&self, table: &Table, row: &Row) -> Result<Marks, InputError> {
        let mut marks =
            Marks { comment: comment_in(row.cell(self.columns.comment)), ..self.rubric.clone() };
        for (mark, &column) in marks.items.iter_mut().zip(&self.columns.items) {
            let cell = row.cell(column);
            let given = Figure::parse(cell).map(|figure| figure.value);
            mark.points = given.filter(|&given| given <= mark.max_points);
            if mark.points.is_none() && !matches!(cell, "" | "-") {
                let cause = format!(
                    "`{}` is not a mark for {}",
                    shortened(&visible(cell), 40),
                    visible(&mark.name)
                );
                let most = points(mark.max_points);
                return Err(table
                    .error(row, cause)
                    .with_hint(format!("give 0 to {most}, or leave it empty until it is marked")));
            }
        }
        Ok(marks)
    }

    /// Adds a row for a student who has none. `source` stands for their work as it is now: it is
    /// noted while the row is blank, so that marks are known to be for the work of that time.
    pub fn marks_of(&mut self, student: &Student, source: &str) -> Marks {
        let (row, marks) = self.marked.get(&student.id).cloned().unwrap_or_else(|| {
            self.rows.push(Vec::new());
            let row = self.rows.len() - 1;
            self.set(row, self.columns.id, &prose::spreadsheet_cell(&student.id));
            self.set(row, self.columns.name, &prose::spreadsheet_cell(&student.name));
            (row, self.rubric.clone())
        });
        let noted = self.rows[row].get(self.columns.source).map_or("", String::as_str);
        let stale = marks != self.rubric && !noted.is_empty() && noted != source;
        if !stale {
            self.set(row, self.columns.source, source);
        }
        Marks { stale, ..marks }
    }

    fn set(&mut self, row: usize, column: usize, text: &str) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        self.has_changed |= cells[column] != text;
        cells[column] = text.to_owned();
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        csv_bytes(self.rows.clone(), self.separator)
    }
}

impl Columns {
    /// Adds the titles that are missing. An item's title gets its points.
    fn in_header(header: &mut Vec<String>, rubric: &Marks) -> Self {
        let mut column = |name: &str, title: String| {
            let is_it = |known: &String| is_title_of(known, name);
            let found = header.iter().position(is_it).unwrap_or(header.len());
            header.resize(header.len().max(found + 1), String::new());
            header[found] = title;
            found
        };
        let [id, name, comment, source] = Marks::OWN_COLUMNS;
        let (id, name) = (column(id, id.into()), column(name, name.into()));
        let items = rubric.items.iter().map(|item| column(&item.name, title(item))).collect();
        Self {
            id,
            name,
            items,
            comment: column(comment, comment.into()),
            source: column(source, source.into()),
        }
    }
}
