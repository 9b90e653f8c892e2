//! A CSV file as spreadsheets save it, which can be written back with only chosen cells changed.

mod saved;
mod scan;
#[cfg(test)]
mod tests;

use super::limits::TABLE_BYTES;
use crate::model::{InputError, Size};
use saved::Saved;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Table {
    pub path: PathBuf,
    /// All but the empty ones, titles and header included.
    pub rows: Vec<Row>,
    pub separator: char,
    saved: Saved,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Unquoted and trimmed.
    pub cells: Vec<String>,
    /// Where each cell stands in the text.
    spans: Vec<Range<usize>>,
}

impl Row {
    /// Empty where the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// In a header, the column with the earliest of these titles. Case, spaces and punctuation
    /// do not count.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        let folded: Vec<_> = self.cells.iter().map(|cell| fold(cell)).collect();
        titles.iter().map(|title| fold(title)).find_map(|t| folded.iter().position(|c| *c == t))
    }
}

/// Only its letters and digits, in lower case.
pub fn fold(title: &str) -> String {
    let letters = title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    Some(letters.collect::<String>()).filter(|kept| !kept.is_empty()).unwrap_or(title.to_owned())
}

pub fn read_table(path: &Path) -> Result<Table, InputError> {
    Table::parse(path, &read(path)?)
}

/// A teacher's text file, in whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let saved = Saved::decode(&read(path)?);
    saved.map(|saved| saved.text).ok_or_else(|| InputError::in_file(path, "is not a text file"))
}

fn read(path: &Path) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(TABLE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::io("read", path, &error))?;
    if bytes.len() as u64 > TABLE_BYTES {
        return Err(InputError::in_file(
            path,
            format!("is over the limit of {}", Size(TABLE_BYTES)),
        ));
    }
    Ok(bytes)
}

impl Table {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, InputError> {
        let saved = Saved::decode(bytes).ok_or_else(|| {
            InputError::in_file(path, "is not a text file")
                .with_hint("in your spreadsheet, save it as CSV")
        })?;
        let separator = scan::separator(&saved.text);
        let rows = scan::rows(&saved.text, separator).map_err(|line| {
            InputError::at_line(path, line, "a quotation mark opens a cell and is never closed")
                .with_hint("close it, or save the file again from a spreadsheet")
        })?;
        Ok(Self { path: path.to_owned(), rows, separator, saved })
    }

    /// The header, which is the first row that has one of these titles, and the rows below it.
    pub fn under_header(&self, titles: &[&str]) -> Result<(&Row, &[Row]), InputError> {
        let has_title = |row: &Row| row.column(titles).is_some();
        let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        // A title above the header may be one of the same words, alone in its row.
        let header = self.rows.iter().take(20).position(|row| has_title(row) && filled(row) > 1);
        let header = header.or_else(|| self.rows.iter().position(has_title));
        let header = header.ok_or_else(|| self.lacks(None, titles))?;
        Ok((&self.rows[header], &self.rows[header + 1..]))
    }

    /// As [`Row::column`], for a column that must be there.
    pub fn require(&self, header: &Row, titles: &[&str]) -> Result<usize, InputError> {
        header.column(titles).ok_or_else(|| self.lacks(Some(header), titles))
    }

    pub fn error(&self, row: &Row, cause: impl std::fmt::Display) -> InputError {
        InputError::at_line(&self.path, row.line, cause)
    }

    fn lacks(&self, header: Option<&Row>, titles: &[&str]) -> InputError {
        let cause = format!("there is no column `{}`", titles.first().unwrap_or(&""));
        match header {
            Some(header) => self.error(header, cause),
            None => InputError::in_file(&self.path, cause),
        }
        .with_hint(format!("the header needs one of these titles: {}", titles.join(", ")))
    }

    /// The file's own bytes, but for these cells. They come in the file's order, one to a row,
    /// as row, column and new text.
    pub fn with_cells(&self, changes: &[(&Row, usize, String)]) -> Result<Vec<u8>, InputError> {
        let (old, mut new) = (&self.saved.text, String::new());
        let mut copied = 0;
        for (row, column, value) in changes {
            let end = row.spans.last().map_or(0, |span| span.end);
            let span = row.spans.get(*column).cloned().unwrap_or(end..end);
            new += &old[copied..span.start];
            new.extend((row.spans.len()..=*column).map(|_| self.separator));
            let was_quoted = old[span.clone()].starts_with('"');
            match was_quoted || value.contains([self.separator, '"', '\r', '\n']) {
                true => new += &format!("\"{}\"", value.replace('"', "\"\"")),
                false => new += value,
            }
            copied = span.end;
        }
        new += &old[copied..];
        self.saved.encode(&new).ok_or_else(|| {
            InputError::in_file(&self.path, "cannot be written back in the encoding that it has")
                .with_hint("save it as CSV in UTF-8")
        })
    }
}
