//! The table itself.

use crate::report::colour::{self, DIM, PLAIN, paint};
use crate::report::layout::{Column, GAP, Styled, cut, table_lines};
use crate::report::{figures, summary};
use seedjudge_core::model::{Grade, ProblemGrades, Verdict, prose};
use unicode_width::UnicodeWidthStr;

const HEADINGS: [&str; 6] = ["student", "verdict", "cases", "score", "time", "memory"];
const LEFT_ALIGNED: usize = 2;
const NARROWEST_NAME: usize = 12;
/// Less of a name than this says nothing.
const SHORTEST_CUT: usize = 6;
/// With less room than this beside the figures, reasons go on lines of their own.
const REASON_WIDTH: usize = 40;

pub fn rows(problem: &ProblemGrades, width: usize) -> String {
    let mut rows = vec![HEADINGS.map(|heading| (heading.into(), DIM)).to_vec()];
    rows.extend(problem.submissions.iter().map(cells));
    let mut reasons: Vec<_> = problem.submissions.iter().map(reason).collect();
    let widths = column_widths(&rows, width);
    let room = width.saturating_sub(widths.iter().map(|width| width + GAP.len()).sum());
    let longest = reasons.iter().flatten().map(|(text, _)| text.width()).max();
    let beside = longest.is_some_and(|longest| room >= longest.min(REASON_WIDTH));
    reasons.insert(0, beside.then(|| ("reason".into(), DIM)));
    for (row, reason) in rows.iter_mut().zip(&mut reasons) {
        row.truncate(widths.len());
        if beside {
            row.extend(reason.take());
        }
    }

    let mut above = vec![String::new()];
    for (row, grade) in rows[1..].iter_mut().zip(&problem.submissions) {
        let (own_line, label) = match fitted_label(grade, widths[0]) {
            Some(label) => (String::new(), label),
            None => (textwrap::fill(&row[0].0, width) + "\n", String::new()),
        };
        above.push(own_line);
        row[0].0 = label;
    }

    let column = |index| Column {
        right: (LEFT_ALIGNED..widths.len()).contains(&index),
        limit: Some(widths.get(index).copied().unwrap_or(room)),
    };
    let below = width.saturating_sub(GAP.len());
    let line = |(line, reason): (String, Option<Styled>)| match reason {
        Some((text, _)) => format!("{line}\n{GAP}{}\n", paint(DIM, cut(&text, below))),
        None => line + "\n",
    };
    let lines = table_lines(&rows, column).into_iter().zip(reasons).map(line);
    above.into_iter().zip(lines).map(|(label, line)| label + &line).collect()
}

/// A name may be cut, but the id tells students apart and stays whole. Absent where the id does
/// not fit, and the label needs a line of its own.
fn fitted_label(grade: &Grade, width: usize) -> Option<String> {
    let label = summary::student(grade);
    if label.width() <= width {
        return Some(label);
    }
    let (name, id) = (summary::name_beside_id(grade)?, prose::inline(&grade.id));
    let room = width.checked_sub(id.width() + " ()".len()).filter(|room| *room >= SHORTEST_CUT)?;
    Some(format!("{} ({id})", cut(&prose::inline(name), room)))
}

fn cells(grade: &Grade) -> Vec<Styled> {
    let peak = figures::peak(grade);
    let has_verdicts =
        grade.cases.iter().any(|case| case.verdict.is_some_and(|it| it != Verdict::JudgeError));
    let cases = (peak.is_some() || has_verdicts)
        .then(|| format!("{}/{}", grade.passed(), grade.cases.len()));
    let raw = figures::raw_score(grade).map(|raw| format!("(raw {raw}) ")).unwrap_or_default();
    let or_dash = |figure: Option<String>| figure.map_or(("-".into(), DIM), |text| (text, PLAIN));
    vec![
        (summary::student(grade), PLAIN),
        (grade.verdict.to_string(), colour::of_verdict(grade.verdict)),
        or_dash(cases),
        (raw + &figures::score(grade), PLAIN),
        or_dash(peak.map(|peak| figures::time(peak.cpu_ms))),
        or_dash(peak.map(|peak| figures::memory(peak.memory_kib))),
    ]
}

fn reason(grade: &Grade) -> Option<Styled> {
    let note = || Some((format!("note: {}", summary::one_line(grade.notes.first()?)), DIM));
    summary::reason(grade).map(|reason| (reason, PLAIN)).or_else(note)
}

/// Names give way first on a narrow terminal, then memory and time.
fn column_widths(rows: &[Vec<Styled>], width: usize) -> Vec<usize> {
    let widest = |column: usize| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0);
    let mut widths: Vec<_> = (0..HEADINGS.len()).map(widest).collect();
    let figures = |widths: &[usize]| widths[1..].iter().map(|w| w + GAP.len()).sum::<usize>();
    let narrowest = widths[0].min(NARROWEST_NAME);
    while widths.len() > HEADINGS.len() - 2 && narrowest + figures(&widths) > width {
        widths.pop();
    }
    let room = width.saturating_sub(figures(&widths)).min(width / 2).max(narrowest);
    widths[0] = widths[0].min(room);
    widths
}
