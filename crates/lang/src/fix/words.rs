//! Comparing an output with its answer word by word.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use std::ops::Range;

/// Only so much is compared, from shortly before the first difference.
const WINDOW_BYTES: usize = 600;

/// A stretch of the output, and what the answer has in its place.
pub struct Hunk {
    pub output: Range<usize>,
    pub answer: Range<usize>,
}

/// The two texts, from the start of the line before the one in which they part.
pub fn windows<'a>(answer: &'a [u8], output: &'a [u8]) -> (&'a str, &'a str) {
    let alike = answer.iter().zip(output).take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr_iter(b'\n', &answer[..alike]).nth(2).map_or(0, |end| end + 1);
    let start = start.max(alike.saturating_sub(WINDOW_BYTES / 2));
    let window = |text: &'a [u8]| {
        let mut chunks = text[start..text.len().min(start + WINDOW_BYTES)].utf8_chunks();
        chunks.next().map_or("", |chunk| chunk.valid())
    };
    (window(answer), window(output))
}

/// Runs of letters, runs of digits, and each other character.
pub fn split(text: &str) -> Vec<&str> {
    let class = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|c| class(c) != class(first)).unwrap_or(rest.len());
        let (word, later) =
            rest.split_at(if class(first) == (false, false) { first.len_utf8() } else { run });
        words.push(word);
        rest = later;
    }
    words
}

pub(super) fn differences(old: &[&str], new: &[&str]) -> impl Iterator<Item = DiffOp> + use<> {
    let all = if old == new { Vec::new() } else { capture_diff_slices(Algorithm::Myers, old, new) };
    all.into_iter().filter(|change| change.tag() != DiffTag::Equal)
}

pub fn hunks(answer: &str, output: &str) -> Vec<Hunk> {
    let (wanted, printed) = (split(answer), split(output));
    let bytes = |words: &[&str], range: Range<usize>| {
        let length = |count: usize| words[..count].iter().map(|word| word.len()).sum();
        length(range.start)..length(range.end)
    };
    let hunk = |it: DiffOp| Hunk {
        output: bytes(&printed, it.old_range()),
        answer: bytes(&wanted, it.new_range()),
    };
    differences(&printed, &wanted).map(hunk).collect()
}

/// How many words differ. A wrong number counts once however wrong, so garbage is no progress.
pub fn distance(answer: &[u8], output: &[u8]) -> usize {
    let (answer, output) = windows(answer, output);
    let count = |text: &str| split(text).into_iter().filter(|&word| word != "-").count().max(1);
    let size = |hunk: Hunk| count(&answer[hunk.answer]).max(count(&output[hunk.output]));
    hunks(answer, output).into_iter().map(size).sum()
}

/// Whether `word` stands in `text` by itself, and not as a part of a longer word or number.
pub fn holds(text: &[u8], word: &str) -> bool {
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    let goes_on = |byte: Option<&u8>| {
        byte.is_some_and(
            |it| if is_number { it.is_ascii_digit() } else { it.is_ascii_alphabetic() },
        )
    };
    memchr::memmem::find_iter(text, word)
        .any(|at| !goes_on(text[..at].last()) && !goes_on(text.get(at + word.len())))
}
