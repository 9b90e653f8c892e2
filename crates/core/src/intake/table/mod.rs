//! A CSV file as spreadsheets save it, which can be written back with only chosen cells changed.
//! A workbook is read as such a file.

mod cells;
#[cfg(test)]
mod tests;
mod workbook;

pub use cells::{Row, fold};

use super::limits::TABLE_BYTES;
use crate::model::text::{Decoded, decode};
use crate::model::{InputError, Size};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const SAVE_AS_CSV: &str = "in your spreadsheet, save it as CSV in UTF-8";

#[derive(Debug)]
pub struct Table {
    pub path: PathBuf,
    /// All but the empty ones, titles and header included.
    pub rows: Vec<Row>,
    pub separator: char,
    text: String,
    /// None if some bytes are not valid in it, so that writing the text back would change them.
    encoding: Option<&'static Encoding>,
    has_bom: bool,
}

pub fn read_table(path: &Path) -> Result<Table, InputError> {
    Table::parse(path, &read(path)?)
}

pub fn is_workbook(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("xlsx") || it.eq_ignore_ascii_case("xlsm"))
}

/// A teacher's text file, in whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    Ok(decode(&read(path)?, None).text.into_owned())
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
        if workbook::is_zipped(bytes) {
            let text = workbook::to_csv(bytes)
                .map_err(|cause| InputError::in_file(path, cause).with_hint(SAVE_AS_CSV))?;
            // Without a BOM, Excel would misread the names in a filled copy.
            return Self::parse(path, format!("\u{feff}{text}").as_bytes());
        }
        let Decoded { text, encoding, has_errors } = decode(bytes, None);
        if text.contains('\0') {
            return Err(InputError::in_file(path, "is not a text file").with_hint(SAVE_AS_CSV));
        }
        let separator = cells::separator(&text);
        let rows = cells::rows(&text, separator).map_err(|(line, fault)| {
            InputError::at_line(path, line, fault)
                .with_hint("correct the quotation marks, or save the file again from a spreadsheet")
        })?;
        Ok(Self {
            path: path.to_owned(),
            rows,
            separator,
            text: text.into_owned(),
            encoding: (!has_errors).then_some(encoding),
            has_bom: Encoding::for_bom(bytes).is_some(),
        })
    }

    /// The header, which is the first row that has one of these titles, and the rows below it.
    pub fn under_header(&self, titles: &[&str]) -> Result<(&Row, &[Row]), InputError> {
        let has_title = |row: &Row| row.column(titles).is_some();
        // A title above the header may be one of the same words, alone in its row.
        let header =
            self.rows.iter().take(20).position(|row| has_title(row) && row.filled().count() > 1);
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
        let (mut text, mut copied) = (String::from(if self.has_bom { "\u{feff}" } else { "" }), 0);
        for (row, column, value) in changes {
            text += &self.text[copied..row.span.start];
            text += &cells::replaced(&self.text[row.span.clone()], self.separator, *column, value);
            copied = row.span.end;
        }
        text += &self.text[copied..];
        // `encoding_rs` writes every encoding but UTF-16.
        let units = text.encode_utf16();
        match self.encoding {
            Some(wide) if wide == UTF_16LE => Ok(units.flat_map(u16::to_le_bytes).collect()),
            Some(wide) if wide == UTF_16BE => Ok(units.flat_map(u16::to_be_bytes).collect()),
            Some(narrow) if !narrow.encode(&text).2 => Ok(narrow.encode(&text).0.into_owned()),
            _ => Err(InputError::in_file(
                &self.path,
                "cannot be written back in the encoding that it has",
            )
            .with_hint("save it as CSV in UTF-8")),
        }
    }
}
