//! Which part of a dialogue's output counts, where prompts are ignored.
//!
//! The waits for input cut the output into pieces. It is right when a start of each earlier piece,
//! and the whole of the last, make up the answer.

mod search;
#[cfg(test)]
mod tests;

use super::text::{Outcome, compare};
use crate::model::{Comparison, Dialogue, Mode};
use std::collections::HashSet;

const PROMPT_ENDINGS: [&str; 5] = [":", "?", ">", "：", "？"];

/// Sets what counts of each piece, and returns that. Without an answer to say what is a prompt, only
/// an unfinished line that plainly asks is one.
pub fn without_prompts(
    dialogue: &mut Dialogue,
    comparison: &Comparison,
    answer: Option<&[u8]>,
) -> Vec<u8> {
    let pieces = dialogue.pieces();
    let counted = match answer {
        Some(answer) => best_cuts(comparison, answer, &pieces),
        None => cut_each(&pieces, before_plain_prompt),
    };
    let output = joined(&pieces, &counted);
    dialogue.counted = counted;
    output
}

/// The comparison itself judges whatever is proposed, so no fault here can pass a wrong output.
fn best_cuts(comparison: &Comparison, answer: &[u8], pieces: &[&[u8]]) -> Vec<usize> {
    let outcome = |cuts: &Vec<usize>| compare(comparison, answer, &joined(pieces, cuts));
    let is_right = |cuts: &Vec<usize>| outcome(cuts) == Outcome::Match;
    let by_tokens = Comparison { mode: Mode::Tokens, ..*comparison };
    let likely = likely_cuts(answer, pieces);
    Some(likely.clone())
        .filter(is_right)
        .or_else(|| Some(cut_each(pieces, <[u8]>::len)).filter(is_right))
        .or_else(|| search::cuts(comparison, answer, pieces).filter(is_right))
        .or_else(|| {
            // Right but for its layout.
            let cuts = search::cuts(&by_tokens, answer, pieces)?;
            let is_better = matches!(outcome(&likely), Outcome::Wrong(_));
            (is_better && !matches!(outcome(&cuts), Outcome::Wrong(_))).then_some(cuts)
        })
        .unwrap_or(likely)
}

/// What a reader would take for the prompts. For a wrong output, it decides only what is shown.
fn likely_cuts(answer: &[u8], pieces: &[&[u8]]) -> Vec<usize> {
    let count = |text: &[u8]| lines(text.trim_ascii_end()).count();
    if pieces.last().is_some_and(|last| count(last) >= count(answer)) {
        return cut_each(pieces, |_| 0);
    }
    let [in_answer, before_any_input] =
        [answer, pieces[0]].map(|text| lines(text).map(<[u8]>::trim_ascii).collect::<HashSet<_>>());
    let is_prompt = |line: &&[u8]| {
        let text = line.trim_ascii();
        let has_words = text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        let is_unfinished = has_words && !line.ends_with(b"\n");
        !in_answer.contains(text)
            && (is_unfinished || text.is_empty() || asks(text) || before_any_input.contains(text))
    };
    cut_each(pieces, |piece| {
        piece.len() - lines(piece).rev().take_while(is_prompt).map(<[u8]>::len).sum::<usize>()
    })
}

fn before_plain_prompt(piece: &[u8]) -> usize {
    let last_line = memchr::memrchr(b'\n', piece).map_or(0, |end| end + 1);
    if asks(&piece[last_line..]) { last_line } else { piece.len() }
}

fn asks(line: &[u8]) -> bool {
    PROMPT_ENDINGS.iter().any(|ending| line.trim_ascii_end().ends_with(ending.as_bytes()))
}

/// The last piece always counts whole.
fn cut_each(pieces: &[&[u8]], cut: impl Fn(&[u8]) -> usize) -> Vec<usize> {
    let Some((last, earlier)) = pieces.split_last() else { return Vec::new() };
    earlier.iter().map(|piece| cut(piece)).chain([last.len()]).collect()
}

fn joined(pieces: &[&[u8]], cuts: &[usize]) -> Vec<u8> {
    pieces.iter().zip(cuts).map(|(piece, &cut)| &piece[..cut]).collect::<Vec<_>>().concat()
}

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
