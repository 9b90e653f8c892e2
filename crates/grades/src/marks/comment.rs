//! A comment as a cell that no spreadsheet takes for a formula, and that reads back as it was.

use seedjudge_core::model::prose;

/// With a space, since a teacher's own comment may well start `'+' should be`.
const GUARD: &str = "' ";
/// Where a spreadsheet that expects semicolons starts a new cell.
const CELL_ENDS: [char; 2] = [';', '\n'];

pub fn comment_cell(comment: &str) -> String {
    let guarded = |part: &str| format!("{}{part}", if is_formula(part) { GUARD } else { "" });
    prose::lines(comment).split_inclusive(CELL_ENDS).map(guarded).collect()
}

pub fn comment_in(cell: &str) -> String {
    let parts = cell.split_inclusive(CELL_ENDS);
    parts.map(|part| part.strip_prefix(GUARD).filter(|it| is_formula(it)).unwrap_or(part)).collect()
}

fn is_formula(part: &str) -> bool {
    let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
    start.starts_with(['=', '+', '-', '@'])
}
