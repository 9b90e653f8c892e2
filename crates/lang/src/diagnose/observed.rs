//! What a traced copy of the program was seen to do. These name a line, and blame none.

use super::{Cause, Code, Finding, Place};
use crate::trace::{Line, Report};
use seedjudge_core::compare::tokens;

pub(super) fn place(Line { file, number }: Line) -> Place {
    Place { file, line: number }
}

/// For an `output` that first differs from the answer at `offset`. `is_missing` says that the
/// answer has more words from there on.
pub fn wrong_output(
    code: &Code,
    report: &Report,
    output: &[u8],
    offset: usize,
    is_missing: bool,
) -> Option<Finding> {
    // The copy must have done as the original did. Garbage may differ, and still be garbage.
    let (before, rest) = output.split_at_checked(offset)?;
    let traced_rest = report.output.strip_prefix(before)?;
    if rest.is_empty() != traced_rest.is_empty() {
        return None;
    }
    let previous = offset.checked_sub(1).and_then(|at| report.printer_of(at)).map(place);
    if is_missing && tokens(rest).next().is_none() {
        let end = place(report.end()?);
        let last = previous.map(|it| format!(" The last output came from {}.", code.name(it)));
        let text = format!(
            "is where the program ended, with output still missing.{}",
            last.unwrap_or_default()
        );
        return (rest == traced_rest).then(|| Finding::at(code, end, Cause::EndedAt, text));
    }
    if rest.is_empty() {
        let text =
            "printed the end of the output, where the answer has more blanks or line breaks.";
        return Some(Finding::at(code, previous?, Cause::PrintedBy, text));
    }
    let printer = place(report.printer_of(offset)?);
    let after = previous.filter(|&previous| previous != printer && !before.ends_with(b"\n"));
    let after = after.map(|it| format!(", straight after the output of {}", code.name(it)));
    let text = format!("printed the first character that differs{}.", after.unwrap_or_default());
    Some(Finding::at(code, printer, Cause::PrintedBy, text))
}

pub fn failing_exit(code: &Code, report: &Report, status: i32) -> Option<Finding> {
    let text = format!("is where the program ended, with exit status {status}.");
    Some(Finding::at(code, place(report.exit()?), Cause::EndedAt, text))
}

pub fn running_loop(code: &Code, report: &Report) -> Option<Finding> {
    let text = "starts the loop that the program was still in when it was stopped.";
    Some(Finding::at(code, place(report.running_loop()?), Cause::InLoop, text))
}
