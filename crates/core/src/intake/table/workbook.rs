//! An Excel workbook, as the CSV that an LMS would take.

use crate::container::{self, Allowance, Source, Unreadable};
use crate::intake::limits::TABLE_BYTES;
use crate::model::text::rounded;
use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::io::Cursor;

const PARTS: Allowance = Allowance { members: 10_000, bytes: TABLE_BYTES };
/// Excel's own limits.
const LAST_CELL: (u32, u32) = (1 << 20, 1 << 14);

#[derive(Debug, thiserror::Error)]
pub enum BadWorkbook {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("is not a workbook that can be read ({0})")]
    Xlsx(#[from] XlsxError),
    #[error("has no visible worksheet with anything on it")]
    Empty,
    #[error("has its cells out of order")]
    Disordered,
}

pub fn is_zipped(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The first visible worksheet that holds anything, with a line for each of its rows.
pub fn to_csv(bytes: &[u8]) -> Result<String, BadWorkbook> {
    refuse_bombs(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let text = sheet_as_csv(&mut workbook, &sheet.name)?;
            if !text.is_empty() {
                return Ok(text);
            }
        }
    }
    Err(BadWorkbook::Empty)
}

/// `calamine` unpacks without a limit, and does not hold a part to the size that it claims.
fn refuse_bombs(bytes: &[u8]) -> Result<(), Unreadable> {
    let parts = container::archive(Source::bytes(bytes.to_vec()), PARTS, None)?;
    let mut room = PARTS.bytes;
    for (index, part) in parts.members().iter().enumerate() {
        room = room.checked_sub(part.size).ok_or(Unreadable::UnpacksPast(PARTS.bytes))?;
        parts.read(index)?;
    }
    Ok(())
}

/// Cell by cell, since one stray cell far away would make a whole grid huge.
fn sheet_as_csv(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<String, BadWorkbook> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let (mut text, mut previous) = (String::new(), None);
    // An LMS wants every row as wide as the header, and a workbook leaves empty cells out.
    let mut widest = 0;
    let padding = |count: u32| ",".repeat(count as usize);
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| &format.format_code);
        let (row, column) = cell.get_position();
        let value = spelt(cell.get_value().clone().into(), format);
        if value.is_empty() {
            continue;
        }
        if previous >= Some((row, column)) || row >= LAST_CELL.0 || column >= LAST_CELL.1 {
            return Err(BadWorkbook::Disordered);
        }
        let (last_row, last_column) = previous.replace((row, column)).unwrap_or_default();
        if row == last_row {
            text += &padding(column - last_column);
        } else {
            text += &padding(widest - last_column);
            text += &("\n".repeat((row - last_row) as usize) + &padding(column));
        }
        widest = widest.max(column);
        text += &super::cells::spelt(&value, ',');
        if text.len() as u64 > TABLE_BYTES {
            return Err(Unreadable::UnpacksPast(TABLE_BYTES).into());
        }
    }
    Ok(previous.map(|(_, column)| text + &padding(widest - column) + "\n").unwrap_or_default())
}

/// A cell holds 25% as 0.25 and a date as its midnight. Only its `format` says what was typed.
fn spelt(value: Data, format: &str) -> String {
    match value {
        Data::Float(number) if shows(format, '%') => format!("{}%", rounded(number * 100.0, 9)),
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let time = format!("{hour:02}:{minute:02}:{second:02}");
            if moment.as_f64() < 1.0 {
                time
            } else if moment.as_f64().fract() == 0.0 && !shows(format, 'h') {
                date
            } else {
                format!("{date} {time}")
            }
        }
        other => other.to_string(),
    }
}

/// Whether a number format has this code, outside its literal text and its `[…]` parts.
fn shows(format: &str, code: char) -> bool {
    let mut characters = format.chars();
    while let Some(character) = characters.next() {
        let _skipped = match character {
            '"' => characters.find(|&it| it == '"'),
            '[' => characters.find(|&it| it == ']'),
            '\\' | '_' | '*' => characters.next(),
            _ if character.eq_ignore_ascii_case(&code) => return true,
            _ => None,
        };
    }
    false
}
