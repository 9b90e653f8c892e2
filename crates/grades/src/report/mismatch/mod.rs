//! An answer and an output side by side, as rows that the terminal and the pages both draw.
//!
//! Only excerpts are stored, so a row must never come from where an excerpt was cut, nor from
//! something that the comparison ignores.

mod align;
mod line;
mod marks;
mod window;

pub use line::{Line, Span};
use marks::Marks;
use seedjudge_core::model::{Comparison, Difference, Excerpt, Mode};
use serde::Serialize;
use window::Window;

const CONTEXT: usize = 2;
const CHANGED_ROWS: usize = 6;

#[derive(Debug, Serialize)]
pub struct Mismatch {
    pub rows: Vec<Row>,
    /// Whether there is more, of either text, than the rows account for.
    pub partial: bool,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Row {
    Same {
        answer: Line,
        output: Line,
    },
    /// A side is absent where it has no such line.
    Changed {
        answer: Option<Line>,
        output: Option<Line>,
    },
    /// Equal lines, left out.
    Gap,
}

impl Mismatch {
    /// Absent when the excerpts do not hold the difference.
    pub fn new(
        comparison: &Comparison,
        answer: &Excerpt,
        output: &Excerpt,
        at: Difference,
    ) -> Option<Self> {
        let answer = Window::new(answer, at.answer_offset, comparison.mode)?;
        let output = Window::new(output, at.output_offset, comparison.mode)?;
        let by_line = comparison.mode != Mode::Tokens && answer.is_whole() && output.is_whole();
        let mismatch = if by_line {
            Self::line_by_line(comparison, &answer, &output)
        } else {
            Self::first_only(comparison, &answer, &output)
        };
        mismatch.rows.iter().any(|row| matches!(row, Row::Changed { .. })).then_some(mismatch)
    }

    fn line_by_line(comparison: &Comparison, answer: &Window, output: &Window) -> Self {
        let pairs = align::pairs(comparison, answer, output);
        let changed: Vec<_> = (0..pairs.len()).filter(|&index| !pairs[index].same).collect();
        let shown = &changed[..changed.len().min(CHANGED_ROWS)];
        let end = changed.get(CHANGED_ROWS).copied().unwrap_or(pairs.len());
        let near = |index: &usize| shown.iter().any(|change| change.abs_diff(*index) <= CONTEXT);
        let (mut rows, mut next) = (Vec::new(), None);
        for index in (0..end).filter(near) {
            if next.replace(index + 1).is_some_and(|next| next != index) {
                rows.push(Row::Gap);
            }
            rows.push(row(comparison, &pairs[index]));
        }
        Self { rows, partial: end < pairs.len() || answer.cut_short || output.cut_short }
    }

    /// For when lines cannot be paired: they are too long to have been kept, or do not count.
    fn first_only(comparison: &Comparison, answer: &Window, output: &Window) -> Self {
        let (answer_line, output_line) = (answer.differing_line(), output.differing_line());
        let (answer_marks, output_marks) = marks::at_columns(
            comparison,
            (answer_line.unwrap_or_default(), answer.column),
            (output_line.unwrap_or_default(), output.column),
        );
        let row = Row::Changed {
            answer: answer_line.map(|line| line::shown(line, &answer_marks)),
            output: output_line.map(|line| line::shown(line, &output_marks)),
        };
        Self { rows: vec![row], partial: answer.goes_on() || output.goes_on() }
    }
}

fn row(comparison: &Comparison, pair: &align::Pair) -> Row {
    let (answer_marks, output_marks) = match pair.answer.zip(pair.output) {
        Some((old, new)) if !pair.same => marks::between(comparison, old.bytes, new.bytes),
        _ => (Marks::new(), Marks::new()),
    };
    let answer = pair.answer.map(|line| line::shown(line, &answer_marks));
    let output = pair.output.map(|line| line::shown(line, &output_marks));
    match (answer, output) {
        (Some(answer), Some(output)) if pair.same => Row::Same { answer, output },
        (answer, output) => Row::Changed { answer, output },
    }
}
