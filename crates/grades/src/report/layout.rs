//! Tables and paragraphs for a terminal, on which a Chinese character takes two columns.

use super::colour::{PLAIN, paint};
use anstyle::Style;
use comfy_table::{CellAlignment, ColumnConstraint, ContentLineStyle, Row, TableStyle, Width};
use textwrap::{Options, WordSplitter};

/// Text that is already safe for a terminal, and so has no control character.
pub type Styled = (String, Style);

pub const GAP: &str = "  ";
/// Stands between cells until they are painted.
const BOUNDARY: char = '\x1f';

/// How a column is laid out. Text beyond its `limit` gives way to an ellipsis.
#[derive(Clone, Copy)]
pub struct Column {
    pub right: bool,
    pub limit: Option<usize>,
}

/// A line for each row, without its line end. `column` is given each column's index.
pub fn table_lines(rows: &[Vec<Styled>], column: impl Fn(usize) -> Column) -> Vec<String> {
    let mut table = comfy_table::Table::new();
    table.load_style(TableStyle::new().content_lines(ContentLineStyle::none().junction(BOUNDARY)));
    table.set_delimiter(BOUNDARY).set_truncation_indicator("…");
    for cells in rows {
        let mut row = Row::from(cells.iter().map(|(text, _)| text));
        row.max_height(1);
        table.add_row(row);
    }
    for (index, drawn) in table.column_iter_mut().enumerate() {
        let Column { right, limit } = column(index);
        let limit = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(u16::MAX);
        drawn.set_padding((0, 0));
        drawn.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(limit)));
        drawn.set_cell_alignment(if right { CellAlignment::Right } else { CellAlignment::Left });
    }
    let painted = |(cell, (_, style)): (&str, &Styled)| match cell.trim_matches(' ') {
        "" => cell.to_owned(),
        text => cell.replacen(text, &paint(*style, text), 1),
    };
    let line = |(line, cells): (String, &Vec<Styled>)| {
        let cells: Vec<_> = line.split(BOUNDARY).zip(cells).map(painted).collect();
        cells.join(GAP).trim_end_matches(' ').to_owned()
    };
    table.lines().zip(rows).map(line).collect()
}

/// A table of any width. `right` says which columns are aligned to the right.
pub fn table(rows: &[Vec<Styled>], right: impl Fn(usize) -> bool) -> String {
    let lines = table_lines(rows, |index| Column { right: right(index), limit: None });
    lines.into_iter().map(|line| line + "\n").collect()
}

/// At most `width` columns, ending in an ellipsis if anything was cut.
pub fn cut(text: &str, width: usize) -> String {
    let column = Column { right: false, limit: Some(width) };
    table_lines(&[vec![(text.into(), PLAIN)]], |_| column).concat()
}

/// Lines that are broken between words, at `width` if there is one. A longer word stays whole.
pub fn wrapping(width: Option<usize>) -> Options<'static> {
    let options = Options::new(width.unwrap_or(usize::MAX));
    options.word_splitter(WordSplitter::NoHyphenation).break_words(false)
}

/// The text after its label, with its further lines indented to match.
pub fn after_label(label: &str, text: &str, width: Option<usize>) -> String {
    let indent = " ".repeat(textwrap::core::display_width(label));
    textwrap::fill(text, wrapping(width).initial_indent(label).subsequent_indent(&indent)) + "\n"
}
