//! Which part of a dialogue's output counts, where prompts are ignored.
//!
//! The waits for input cut the output into pieces. It is right when a start of each earlier piece,
//! and the whole of the last, make up the answer. Each start holds all of its piece's results.

mod forms;
mod piece;
mod search;
#[cfg(test)]
mod tests;

pub use forms::ResultForms;

use super::text::{Outcome, compare};
use crate::model::{Comparison, Dialogue, Mode};
use piece::{Piece, Results, asks, has_words, unfinished_line};
use std::collections::HashSet;

/// Sets what counts of each piece, and returns that. Without an answer to say what is a prompt, only
/// an unfinished line that plainly asks is one.
pub fn without_prompts(
    dialogue: &mut Dialogue,
    comparison: &Comparison,
    answer: Option<&[u8]>,
    forms: &ResultForms,
) -> Vec<u8> {
    dialogue.late_line_end = 0;
    let texts = dialogue.pieces();
    let Some((&last, earlier)) = texts.split_last() else { return Vec::new() };
    // A case that was made for a stress test is none of those that `forms` were learnt from.
    let mut own_forms = ResultForms::default();
    own_forms.learn(answer.unwrap_or_default());
    let results = Results::new([forms, &own_forms], comparison.ignore_case, earlier);
    let earlier: Vec<_> = earlier.iter().map(|text| Piece::new(text, &results)).collect();
    let read = |last: &[u8]| match answer {
        Some(answer) => best_cuts(comparison, answer, &earlier, last),
        None => cut_each(&earlier, Piece::before_plain_prompt),
    };
    let (mut cuts, mut rest) = (read(last), last);
    if let Some(after) = dialogue.past_late_line_end() {
        let is_right = |cuts: &[usize], last: &[u8]| {
            let output = joined(&earlier, cuts, last);
            answer.is_some_and(|answer| compare(comparison, answer, &output) == Outcome::Match)
        };
        // The line end may be the answer's own, or may end a line of results.
        if !is_right(&cuts, last) {
            let other_cuts = read(after);
            if unfinished_line(&joined(&earlier, &other_cuts, b"")).is_empty() {
                (cuts, rest) = (other_cuts, after);
            }
        }
    }
    let output = joined(&earlier, &cuts, rest);
    cuts.push(rest.len());
    (dialogue.late_line_end, dialogue.counted) = (last.len() - rest.len(), cuts);
    output
}

/// The comparison itself judges whatever is proposed.
fn best_cuts(comparison: &Comparison, answer: &[u8], earlier: &[Piece], last: &[u8]) -> Vec<usize> {
    let outcome = |cuts: &Vec<usize>| compare(comparison, answer, &joined(earlier, cuts, last));
    let is_right = |cuts: &Vec<usize>| outcome(cuts) == Outcome::Match;
    let by_tokens = Comparison { mode: Mode::Tokens, ..*comparison };
    let likely = likely_cuts(answer, earlier, last);
    Some(likely.clone())
        .filter(is_right)
        .or_else(|| Some(cut_each(earlier, |piece| piece.text.len())).filter(is_right))
        .or_else(|| search::cuts(comparison, answer, earlier, last).filter(is_right))
        .or_else(|| {
            // Right but for its layout.
            let cuts = search::cuts(&by_tokens, answer, earlier, last)?;
            let is_better = matches!(outcome(&likely), Outcome::Wrong(_));
            (is_better && !matches!(outcome(&cuts), Outcome::Wrong(_))).then_some(cuts)
        })
        .unwrap_or(likely)
}

/// What a reader would take for the prompts. For a wrong output, it decides only what is shown.
fn likely_cuts(answer: &[u8], earlier: &[Piece], last: &[u8]) -> Vec<usize> {
    let count = |text: &[u8]| lines(text.trim_ascii_end()).count();
    let results: usize = earlier.iter().map(|piece| count(&piece.text[..piece.least])).sum();
    if results + count(last) >= count(answer) {
        return cut_each(earlier, |_| 0);
    }
    let first = earlier.first().map_or(last, |piece| piece.text);
    let before_any_input: HashSet<_> = lines(first).map(<[u8]>::trim_ascii).collect();
    let is_prompt = |line: &&[u8]| {
        let text = line.trim_ascii();
        let is_unfinished = has_words(text) && !line.ends_with(b"\n");
        is_unfinished || text.is_empty() || asks(text) || before_any_input.contains(text)
    };
    cut_each(earlier, |Piece { text, .. }| {
        text.len() - lines(text).rev().take_while(is_prompt).map(<[u8]>::len).sum::<usize>()
    })
}

/// No cut leaves a result out.
fn cut_each<'a>(pieces: &[Piece<'a>], cut: impl Fn(&Piece<'a>) -> usize) -> Vec<usize> {
    pieces.iter().map(|piece| cut(piece).max(piece.least)).collect()
}

fn joined(earlier: &[Piece], cuts: &[usize], last: &[u8]) -> Vec<u8> {
    let starts = earlier.iter().zip(cuts).map(|(piece, &cut)| &piece.text[..cut]);
    starts.chain([last]).collect::<Vec<_>>().concat()
}

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
