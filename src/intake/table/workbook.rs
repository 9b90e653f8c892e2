//! An Excel workbook, as the CSV that an LMS would take.

use crate::container::{self, Allowance, Source, Unreadable};
use crate::intake::limits::TABLE_BYTES;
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
    while let Some(cell) = cells.next_cell()? {
        let ((row, column), value) = (cell.get_position(), spelt(cell.get_value().clone().into()));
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

fn spelt(value: Data) -> String {
    match value {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string(),
    }
}
