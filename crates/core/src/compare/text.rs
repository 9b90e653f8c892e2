//! Answer and output in, a match or the first difference out.
//!
//! Both sides are read as gaps of whitespace, each followed by a token. Tokens decide whether an
//! output is wrong, in every mode; the mode only says which gaps count as the same.

use super::gap;
use super::token::{common_prefix, is_space};
use crate::model::{Comparison, Difference, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Match,
    /// The right tokens in the wrong layout.
    Layout(Difference),
    Wrong(Difference),
}

/// Takes linear time and copies nothing.
pub fn compare(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Outcome {
    let mut at = Difference { answer_offset: 0, output_offset: 0 };
    let (mut first_layout, mut first_line_break) = (None, None);
    loop {
        at = past_alike_pieces(comparison.mode, at, answer, output);
        let wanted = Piece::first(&answer[at.answer_offset..]);
        let printed = Piece::first(&output[at.output_offset..]);

        if wanted.token.is_empty() != printed.token.is_empty() {
            let alike = common_prefix(wanted.gap, printed.gap);
            let offset =
                |piece: &Piece| if piece.token.is_empty() { alike } else { piece.gap.len() };
            let missing = at.advanced(offset(&wanted), offset(&printed));
            return Outcome::Wrong(first_line_break.unwrap_or(missing));
        }

        let is_last = wanted.token.is_empty();
        if first_line_break.is_none()
            && let Some((in_answer, in_output)) =
                gap::difference(comparison.mode, wanted.gap, printed.gap, is_last)
        {
            let here = at.advanced(in_answer, in_output);
            first_layout.get_or_insert(here);
            // From here on the lines no longer pair up, so a later wrong token would be shown
            // beside a line that has nothing to do with it.
            if gap::line_ends(wanted.gap) != gap::line_ends(printed.gap) {
                first_line_break = Some(here);
            }
        }
        if is_last {
            return first_layout.map_or(Outcome::Match, Outcome::Layout);
        }

        at = at.advanced(wanted.gap.len(), printed.gap.len());
        if !comparison.accepts_token(wanted.token, printed.token) {
            let alike = common_prefix(wanted.token, printed.token);
            return Outcome::Wrong(first_line_break.unwrap_or(at.advanced(alike, alike)));
        }
        at = at.advanced(wanted.token.len(), printed.token.len());
    }
}

impl Difference {
    fn advanced(self, in_answer: usize, in_output: usize) -> Self {
        Self {
            answer_offset: self.answer_offset + in_answer,
            output_offset: self.output_offset + in_output,
        }
    }
}

/// A run of whitespace and the token after it. Only the last piece of a text has no token.
struct Piece<'a> {
    gap: &'a [u8],
    token: &'a [u8],
}

impl<'a> Piece<'a> {
    fn first(text: &'a [u8]) -> Self {
        let (gap, rest) = text.split_at(text.iter().take_while(|&&byte| is_space(byte)).count());
        Self { gap, token: &rest[..rest.iter().take_while(|&&byte| !is_space(byte)).count()] }
    }
}

/// Skips the pieces that are the same byte for byte and, unless `mode` minds, the lines that
/// differ only in trailing blanks or a CR, as every line of a right output may.
fn past_alike_pieces(mode: Mode, mut at: Difference, answer: &[u8], output: &[u8]) -> Difference {
    let to_line_end = |text: &[u8]| {
        let blanks = text.iter().position(|&byte| byte == b'\n' || !is_space(byte))?;
        (text[blanks] == b'\n').then_some(blanks)
    };
    loop {
        let (wanted, printed) = (&answer[at.answer_offset..], &output[at.output_offset..]);
        let alike = common_prefix(wanted, printed);
        if mode != Mode::Exact
            && let Some(in_answer) = to_line_end(&wanted[alike..])
            && let Some(in_output) = to_line_end(&printed[alike..])
        {
            at = at.advanced(alike + in_answer, alike + in_output);
        } else {
            let shared = whole_pieces(&wanted[..alike]);
            return at.advanced(shared, shared);
        }
    }
}

/// The length of the pieces in `shared` that are complete, whatever follows it.
fn whole_pieces(shared: &[u8]) -> usize {
    let last_gap_end = shared.iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    shared[..last_gap_end].iter().rposition(|&byte| !is_space(byte)).map_or(0, |index| index + 1)
}
