//! Splits a text into cells. The `csv` crate cannot say where a cell stands, which filling a sheet
//! needs, and it reads on past a quotation mark that is never closed.

use super::Row;
use crate::model::text::is_invisible;
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];
const SAMPLE_ROWS: usize = 200;

/// The one that Excel's `sep=;` line names, or else the one that splits the most rows cleanly.
pub fn separator(text: &str) -> char {
    let named = text.strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let merit = |&separator: &char| {
        let mut scanner = Scanner::new(text, separator);
        let rows = std::iter::from_fn(|| scanner.row().ok().flatten()).take(SAMPLE_ROWS);
        let split = rows.filter(|row| {
            let is_clean = |span: &std::ops::Range<usize>| {
                let raw = text[span.clone()].trim();
                raw.starts_with('"') == raw.ends_with('"')
            };
            row.cells.len() > 1 && row.spans.iter().all(is_clean)
        });
        split.fold((0, 0), |(rows, cells), row| (rows + 1, cells + row.cells.len()))
    };
    let named = named.filter(|named| SEPARATORS.contains(named));
    named.or_else(|| SEPARATORS.into_iter().max_by_key(merit)).unwrap_or(',')
}

/// The rows that hold anything, or the line of a quotation mark that is never closed.
pub fn rows(text: &str, separator: char) -> Result<Vec<Row>, usize> {
    let mut scanner = Scanner::new(text, separator);
    let mut rows = Vec::new();
    while let Some(row) = scanner.row()? {
        let is_directive = row.line == 1 && row.cell(0) == "sep=";
        if !is_directive && row.cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(row);
        }
    }
    Ok(rows)
}

struct Scanner<'a> {
    text: &'a str,
    separator: char,
    at: usize,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { text, separator, at: 0, line: 1 }
    }

    fn row(&mut self) -> Result<Option<Row>, usize> {
        if self.at == self.text.len() {
            return Ok(None);
        }
        let mut row = Row { line: self.line, cells: Vec::new(), spans: Vec::new() };
        loop {
            let start = self.at;
            let cell = self.cell()?;
            row.cells.push(cell.trim_matches(|c| c == ' ' || is_invisible(c)).nfc().collect());
            row.spans.push(start..self.at);
            if !self.skip(self.separator) {
                break;
            }
        }
        self.skip('\r');
        self.skip('\n');
        self.line += 1;
        Ok(Some(row))
    }

    fn cell(&mut self) -> Result<String, usize> {
        let mut cell = String::new();
        while self.skip(' ') {}
        // Excel keeps the zeros of an id that is written `="007"`.
        if self.rest().starts_with("=\"") {
            self.skip('=');
        }
        if self.skip('"') {
            loop {
                let end = self.rest().find('"').ok_or(self.line)?;
                cell += &self.rest()[..end];
                self.at += end + 1;
                if !self.skip('"') {
                    break;
                }
                cell.push('"');
            }
            self.line += cell.matches('\n').count();
        }
        let rest = self.rest();
        let end = rest.find([self.separator, '\r', '\n']).unwrap_or(rest.len());
        self.at += end;
        Ok(cell + &rest[..end])
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, expected: char) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len_utf8() } else { 0 };
        found
    }
}
