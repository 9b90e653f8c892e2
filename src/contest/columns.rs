//! Styled text lined up in columns, for a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// Text that is already safe for a terminal.
pub type Styled = (String, Style);

pub enum Align {
    Left,
    Right,
}

/// Every line has as many cells as the first.
pub fn columns(lines: &[Vec<Styled>], align: impl Fn(usize) -> Align) -> String {
    let width = |column: usize| lines.iter().map(|line| line[column].0.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, (text, style)): (usize, &Styled)| {
        let gap = " ".repeat(widths[column] - text.width());
        match align(column) {
            Align::Left => format!("{style}{text}{style:#}{gap}"),
            Align::Right => format!("{gap}{style}{text}{style:#}"),
        }
    };
    let line = |line: &Vec<Styled>| {
        let cells: Vec<_> = line.iter().enumerate().map(cell).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    lines.iter().map(line).collect()
}
