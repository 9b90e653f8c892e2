//! The table itself.

use crate::model::{Grade, ProblemGrades};
use crate::report::colour::{self, DIM, PLAIN, paint};
use crate::report::fit::{cut, padding};
use crate::report::{figures, summary};
use anstyle::Style;
use std::iter::once;
use unicode_width::UnicodeWidthStr;

const HEADINGS: [&str; 6] = ["student", "verdict", "cases", "score", "time", "memory"];
const LEFT_ALIGNED: usize = 2;
const GAP: &str = "  ";
const NARROWEST_NAME: usize = 12;
/// With less room than this beside the figures, reasons go on lines of their own.
const REASON_WIDTH: usize = 40;

struct Row {
    cells: [(String, Style); 6],
    reason: Option<(String, Style)>,
}

pub fn rows(problem: &ProblemGrades, width: usize) -> String {
    let mut rows: Vec<_> = problem.submissions.iter().map(row).collect();
    let mut headings = Row { cells: HEADINGS.map(|heading| (heading.into(), DIM)), reason: None };
    let widths = column_widths(once(&headings).chain(&rows), width);
    let room = width.saturating_sub(widths.iter().map(|width| width + GAP.len()).sum());
    let longest = rows.iter().filter_map(|row| Some(row.reason.as_ref()?.0.width())).max();
    let beside = longest.is_some_and(|longest| room >= longest.min(REASON_WIDTH));
    headings.reason = beside.then(|| ("reason".into(), DIM));
    rows.insert(0, headings);

    let line = |row: &Row| {
        let cells = aligned(row, &widths);
        match &row.reason {
            None => cells + "\n",
            Some((text, style)) if beside => {
                format!("{cells}{GAP}{}\n", paint(*style, cut(text, room)))
            }
            Some((text, _)) => {
                format!(
                    "{cells}\n{GAP}{}\n",
                    paint(DIM, cut(text, width.saturating_sub(GAP.len())))
                )
            }
        }
    };
    rows.iter().map(line).collect()
}

fn row(grade: &Grade) -> Row {
    let peak = figures::peak(grade);
    let cases = peak.map(|_| format!("{}/{}", grade.passed(), grade.cases.len()));
    let raw = figures::raw_score(grade).map(|raw| format!("(raw {raw}) ")).unwrap_or_default();
    let or_dash = |figure: Option<String>| figure.map_or(("-".into(), DIM), |text| (text, PLAIN));
    let note = || Some((format!("note: {}", summary::one_line(grade.notes.first()?)), DIM));
    Row {
        cells: [
            (summary::student(grade), PLAIN),
            (grade.verdict.to_string(), colour::of_verdict(grade.verdict)),
            or_dash(cases),
            (raw + &figures::score(grade), PLAIN),
            or_dash(peak.map(|peak| figures::time(peak.cpu_ms))),
            or_dash(peak.map(|peak| figures::memory(peak.memory_kib))),
        ],
        reason: summary::reason(grade).map(|reason| (reason, PLAIN)).or_else(note),
    }
}

/// Names give way first on a narrow terminal, then memory and time.
fn column_widths<'a>(rows: impl Iterator<Item = &'a Row>, width: usize) -> Vec<usize> {
    let mut widths = vec![0; HEADINGS.len()];
    for row in rows {
        for (width, (text, _)) in widths.iter_mut().zip(&row.cells) {
            *width = text.width().max(*width);
        }
    }
    let figures = |widths: &[usize]| widths[1..].iter().map(|w| w + GAP.len()).sum::<usize>();
    let narrowest = widths[0].min(NARROWEST_NAME);
    while widths.len() > HEADINGS.len() - 2 && narrowest + figures(&widths) > width {
        widths.pop();
    }
    let room = width.saturating_sub(figures(&widths)).min(width / 2).max(narrowest);
    widths[0] = widths[0].min(room);
    widths
}

fn aligned(row: &Row, widths: &[usize]) -> String {
    let cell = |(column, ((text, style), &width)): (usize, (&(String, Style), &usize))| {
        let text = cut(text, width);
        let (padding, text) = (padding(&text, width), paint(*style, text));
        if column < LEFT_ALIGNED { text + &padding } else { padding + &text }
    };
    row.cells.iter().zip(widths).enumerate().map(cell).collect::<Vec<_>>().join(GAP)
}
