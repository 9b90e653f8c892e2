//! Which characters of two lines differ.

use super::align;
use super::window::RawLine;
use seedjudge_core::compare::is_space;
use seedjudge_core::model::{Comparison, Mode};
use std::ops::Range;

/// Byte ranges, in order. An empty one is where the other line has something more.
pub type Marks = Vec<Range<usize>>;

/// Compares by words first, since letters that two different words share are only noise.
pub fn between(comparison: &Comparison, answer: &[u8], output: &[u8]) -> (Marks, Marks) {
    let (answer_words, output_words) = (words(answer), words(output));
    let (answer_starts, output_starts) = (starts(&answer_words), starts(&output_words));
    let spacing_counts = Comparison { mode: Mode::Exact, ..*comparison };
    let mut stretches: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let mut mark = |old: Range<usize>, new: Range<usize>| {
        let old = answer_starts[old.start]..answer_starts[old.end];
        let new = output_starts[new.start]..output_starts[new.end];
        if align::same(&spacing_counts, &answer[old.clone()], &output[new.clone()]) {
            return;
        }
        match stretches.last_mut() {
            Some((a, b)) if (a.end, b.end) == (old.start, new.start) => {
                (a.end, b.end) = (old.end, new.end)
            }
            _ => stretches.push((old, new)),
        }
    };
    for (old, new) in align::blocks(comparison, &answer_words, &output_words) {
        let paired = old.len().min(new.len());
        (old.clone().zip(new.clone())).for_each(|(old, new)| mark(old..old + 1, new..new + 1));
        mark(old.start + paired..old.end, new.start + paired..new.end);
    }
    stretches
        .into_iter()
        .map(|(old, new)| narrowed(comparison, (answer, old), (output, new)))
        .unzip()
}

/// Marks only the word at each line's column.
pub fn at_columns(
    comparison: &Comparison,
    (answer, answer_column): (RawLine, usize),
    (output, output_column): (RawLine, usize),
) -> (Marks, Marks) {
    let (old, new) = (answer_column.min(answer.bytes.len()), output_column.min(output.bytes.len()));
    let (old, new) = match (token_at(answer.bytes, old), token_at(output.bytes, new)) {
        (a, b) if a.end > old || b.end > new => {
            let alike = (old - a.start).min(new - b.start);
            (old - alike..a.end, new - alike..b.end)
        }
        _ => (spaces_at(answer.bytes, old), spaces_at(output.bytes, new)),
    };
    let cut = answer.end_cut && old.end == answer.bytes.len()
        || output.end_cut && new.end == output.bytes.len();
    let (old, new) = if cut {
        // The ends of these words are unknown, so only their first difference is sure.
        let same =
            common(comparison, answer.bytes[old.clone()].iter(), output.bytes[new.clone()].iter());
        (old.start + same..old.start + same + 1, new.start + same..new.start + same + 1)
    } else {
        narrowed(comparison, (answer.bytes, old), (output.bytes, new))
    };
    (vec![old], vec![new])
}

fn token_at(line: &[u8], column: usize) -> Range<usize> {
    let in_token = |byte: &&u8| !is_space(**byte);
    let (before, after) = line.split_at(column);
    column - before.iter().rev().take_while(in_token).count()
        ..column + after.iter().take_while(in_token).count()
}

fn spaces_at(line: &[u8], column: usize) -> Range<usize> {
    column..column + line[column..].iter().take_while(|&&byte| is_space(byte)).count()
}

/// Stretches of whitespace, and of everything else.
fn words(line: &[u8]) -> Vec<&[u8]> {
    line.chunk_by(|&a, &b| is_space(a) == is_space(b)).collect()
}

/// Where each word starts, and last where the line ends.
fn starts(words: &[&[u8]]) -> Vec<usize> {
    let ends = words.iter().scan(0, |end, word| {
        *end += word.len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

/// The two ranges without the start and the end that they share.
fn narrowed(
    comparison: &Comparison,
    (answer, old): (&[u8], Range<usize>),
    (output, new): (&[u8], Range<usize>),
) -> (Range<usize>, Range<usize>) {
    let (answer, output) = (&answer[old.clone()], &output[new.clone()]);
    let start = common(comparison, answer.iter(), output.iter());
    let end = common(comparison, answer[start..].iter().rev(), output[start..].iter().rev());
    (old.start + start..old.end - end, new.start + start..new.end - end)
}

fn common<'a>(
    comparison: &Comparison,
    answer: impl Iterator<Item = &'a u8>,
    output: impl Iterator<Item = &'a u8>,
) -> usize {
    let same = |(a, b): &(&u8, &u8)| a == b || comparison.ignore_case && a.eq_ignore_ascii_case(b);
    answer.zip(output).take_while(same).count()
}
