//! When two runs of whitespace count as the same.

use super::Mode;
use super::token::common_prefix;

/// The offsets at which the gaps first differ in a way that `mode` minds.
pub fn difference(
    mode: Mode,
    wanted: &[u8],
    printed: &[u8],
    is_last: bool,
) -> Option<(usize, usize)> {
    let (in_answer, in_output) = match mode {
        Mode::Tokens => return None,
        Mode::Lines if is_last => return None,
        // Whatever stands before a line end in a gap is a trailing blank.
        Mode::Lines => line_starts(wanted).zip(line_starts(printed)).last().unwrap_or((0, 0)),
        Mode::Exact => (0, 0),
    };
    let (wanted, printed) = (&wanted[in_answer..], &printed[in_output..]);
    let alike = common_prefix(wanted, printed);
    (alike < wanted.len().max(printed.len())).then_some((in_answer + alike, in_output + alike))
}

pub fn line_ends(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

fn line_starts(gap: &[u8]) -> impl Iterator<Item = usize> {
    gap.iter().zip(1..).filter(|&(&byte, _)| byte == b'\n').map(|(_, start)| start)
}
