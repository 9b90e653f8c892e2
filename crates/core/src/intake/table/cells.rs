//! The rows and cells of a CSV text.

use crate::model::text::is_invisible;
use csv::StringRecord;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const SAMPLE_ROWS: usize = 200;
const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Clone, Debug)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Unquoted and trimmed.
    pub cells: Vec<String>,
    /// The first column of each title, once it has been searched as a header.
    folded: OnceCell<HashMap<String, usize>>,
    /// Where it stands in the text, without its line end.
    pub(super) span: Range<usize>,
}

impl Row {
    /// Empty where the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// In a header, the column with the earliest of these titles. Case, spaces and punctuation
    /// do not count.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        let folded = self.folded.get_or_init(|| {
            self.cells.iter().enumerate().rev().map(|(column, cell)| (fold(cell), column)).collect()
        });
        titles.iter().find_map(|title| folded.get(&fold(title)).copied())
    }
}

/// Only its letters and digits, in lower case.
pub fn fold(title: &str) -> String {
    let letters = title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    let kept: String = letters.collect();
    if kept.is_empty() { title.to_owned() } else { kept }
}

/// What `csv` would read past in silence, joining rows or shifting columns.
#[derive(Debug, thiserror::Error)]
pub enum BadQuote {
    #[error("a quotation mark opens a cell and is never closed")]
    NeverClosed,
    #[error("a blank stands before the quotation mark that opens a cell")]
    AfterBlank,
}

fn records(text: &str, separator: char) -> impl Iterator<Item = (StringRecord, usize)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    std::iter::from_fn(move || {
        let mut record = StringRecord::new();
        // Reading UTF-8 from memory, with rows of any length, cannot fail.
        let has_read = reader.read_record(&mut record).ok()?;
        has_read.then(|| (record, reader.position().byte() as usize))
    })
}

/// The one that Excel's `sep=;` line names, or else the one that leaves the fewest rows whole.
pub fn separator(text: &str) -> char {
    let misfit = |&separator: &char| {
        let widths = records(text, separator).take(SAMPLE_ROWS).map(|(record, _)| record.len());
        let (whole, split): (Vec<_>, Vec<_>) = widths.partition(|&width| width == 1);
        (split.is_empty(), whole.len(), Reverse(split.iter().sum::<usize>()))
    };
    let named = SEPARATORS.into_iter().find(|it| text.starts_with(&format!("sep={it}")));
    named.or_else(|| SEPARATORS.into_iter().min_by_key(misfit)).unwrap_or(',')
}

/// The rows that hold anything, or the line that cannot be read.
pub fn rows(text: &str, separator: char) -> Result<Vec<Row>, (usize, BadQuote)> {
    // A cell that is never closed takes in this last row, which no text has.
    let marked = format!("{text}\n\0");
    let (mut rows, mut line, mut previous) = (Vec::new(), 1, 0..0);
    for (record, end) in records(&marked, separator) {
        let start = end - marked[previous.end..end].trim_start_matches(LINE_ENDS).len();
        let passed = &marked[previous.start..start];
        line += passed.matches(LINE_ENDS).count() - passed.matches("\r\n").count();
        previous = start..start + marked[start..end].trim_end_matches(LINE_ENDS).len();
        if end == marked.len() {
            return if start > text.len() { Ok(rows) } else { Err((line, BadQuote::NeverClosed)) };
        }
        let cells: Vec<_> =
            record.iter().map(tidied).collect::<Result<_, _>>().map_err(|it| (line, it))?;
        let is_directive = line == 1 && cells[0] == "sep=";
        if !is_directive && !cells.iter().all(|cell| is_decoration(cell)) {
            rows.push(Row { line, cells, folded: OnceCell::new(), span: previous.clone() });
        }
    }
    Ok(rows)
}

/// Nothing, a Markdown fence, or a rule such as `---` or `:-:`. A row of only these is no row.
fn is_decoration(cell: &str) -> bool {
    let is_rule = cell.len() >= 3 && cell.chars().all(|c| "-=:+~ ".contains(c));
    cell.is_empty() || cell.starts_with("```") || is_rule
}

fn tidied(cell: &str) -> Result<String, BadQuote> {
    let trimmed = cell.trim_matches(|c| c == ' ' || is_invisible(c));
    // Excel keeps the zeros of an id that is written `="007"`.
    let formula = trimmed.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let text = match trimmed.strip_prefix('"') {
        Some(rest) if cell.starts_with(' ') => {
            rest.strip_suffix('"').ok_or(BadQuote::AfterBlank)?
        }
        _ => formula.unwrap_or(trimmed),
    };
    Ok(text.nfc().collect())
}

/// A row's text with one cell changed, and all others spelt as they were.
pub fn replaced(row: &str, separator: char, column: usize, value: &str) -> String {
    let cells = records(row, separator).next().unwrap_or_default().0;
    // A separator inside a quoted cell splits that cell into several pieces.
    let pieces_of = |column| cells.get(column).map_or(1, |cell| cell.split(separator).count());
    let start: usize = (0..column).map(pieces_of).sum();
    let end = start + pieces_of(column);
    let mut pieces: Vec<_> = row.split(separator).collect();
    pieces.resize(pieces.len().max(end), "");
    let value =
        if pieces[start].starts_with('"') { quoted(value) } else { spelt(value, separator) };
    pieces.splice(start..end, [value.as_str()]);
    pieces.join(&separator.to_string())
}

pub fn spelt(value: &str, separator: char) -> String {
    if value.contains([separator, '"', '\r', '\n']) { quoted(value) } else { value.to_owned() }
}

fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('"', "\"\""))
}
