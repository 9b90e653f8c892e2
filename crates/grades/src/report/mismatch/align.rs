//! Which line of the output stands for which line of the answer.

use super::window::{RawLine, Window};
use seedjudge_core::compare::{Outcome, compare};
use seedjudge_core::model::Comparison;
use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};
use std::ops::Range;
use std::time::{Duration, Instant};

const DEADLINE: Duration = Duration::from_millis(200);

pub struct Pair<'a> {
    pub answer: Option<RawLine<'a>>,
    pub output: Option<RawLine<'a>>,
    pub same: bool,
}

pub fn pairs<'a>(
    comparison: &Comparison,
    answer: &Window<'a>,
    output: &Window<'a>,
) -> Vec<Pair<'a>> {
    let start = answer.number.min(output.number);
    let split = |window: &Window<'a>| -> (Vec<_>, Vec<_>) {
        window.whole_lines().partition(|line| line.number < start)
    };
    let ((answer_before, mut answer_lines), (output_before, mut output_lines)) =
        (split(answer), split(output));
    // Where one side was cut, the other's further lines would seem to have no partner.
    let shorter = answer_lines.len().min(output_lines.len());
    let limit = |lines: &mut Vec<RawLine>, own: &Window, other: &Window| {
        let too_long = other.cut_short && lines.len() > shorter;
        lines.truncate(if too_long { shorter } else { lines.len() });
        too_long || own.cut_short
    };
    let answer_goes_on = limit(&mut answer_lines, answer, output);
    let output_goes_on = limit(&mut output_lines, output, answer);

    let before = answer_before.into_iter().rev().zip(output_before.into_iter().rev()).rev();
    let mut pairs: Vec<_> = before
        .map(|(answer, output)| Pair { answer: Some(answer), output: Some(output), same: true })
        .collect();
    let bytes = |lines: &[RawLine<'a>]| lines.iter().map(|line| line.bytes).collect::<Vec<_>>();
    for (old, new) in blocks(comparison, &bytes(&answer_lines), &bytes(&output_lines)) {
        let (old, new) = (&answer_lines[old], &output_lines[new]);
        pairs.extend((0..old.len().max(new.len())).map(|index| {
            let (answer, output) = (old.get(index).copied(), new.get(index).copied());
            let same = answer.zip(output).is_some_and(|(a, b)| same(comparison, a.bytes, b.bytes));
            Pair { answer, output, same }
        }));
    }
    drop_unsure_end(&mut pairs, answer_goes_on, output_goes_on);
    pairs
}

/// After a missing or an extra line, the last lines' partners may lie beyond the other's cut.
fn drop_unsure_end(pairs: &mut Vec<Pair>, answer_goes_on: bool, output_goes_on: bool) {
    let Some(first_change) = pairs.iter().position(|pair| !pair.same) else { return };
    let unsure = |pair: &Pair| {
        pair.answer.is_none() && answer_goes_on || pair.output.is_none() && output_goes_on
    };
    while pairs.len() > first_change + 1 && pairs.last().is_some_and(unsure) {
        pairs.pop();
    }
}

pub fn same(comparison: &Comparison, answer: &[u8], output: &[u8]) -> bool {
    compare(comparison, answer, output) == Outcome::Match
}

/// Runs of lines or of words that stand for each other, in order and covering both sides.
pub fn blocks(
    comparison: &Comparison,
    answer: &[&[u8]],
    output: &[&[u8]],
) -> Vec<(Range<usize>, Range<usize>)> {
    // Numbers within a tolerance have no key in common, so they pair by position.
    if comparison.absolute_tolerance.or(comparison.relative_tolerance).is_some() {
        return vec![(0..answer.len(), 0..output.len())];
    }
    let key = |part: &&[u8]| {
        if comparison.ignore_case { part.to_ascii_lowercase() } else { part.to_vec() }
    };
    let keys = |parts: &[&[u8]]| parts.iter().map(key).collect::<Vec<_>>();
    let (answer, output) = (keys(answer), keys(output));
    let deadline = Some(Instant::now() + DEADLINE);
    let ops = capture_diff_slices_deadline(Algorithm::Myers, &answer, &output, deadline);

    // Repeated lines can be lined up in many ways. Position is the plainest, when it is no worse.
    let changed = |op: &DiffOp| match op {
        DiffOp::Equal { .. } => 0,
        _ => op.old_range().len().max(op.new_range().len()),
    };
    let equal_in_place = answer.iter().zip(&output).filter(|(a, b)| a == b).count();
    if answer.len().max(output.len()) - equal_in_place <= ops.iter().map(changed).sum() {
        return vec![(0..answer.len(), 0..output.len())];
    }
    ops.iter().map(|op| (op.old_range(), op.new_range())).collect()
}
