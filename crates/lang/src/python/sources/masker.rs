//! Where comments and literals start and end.

use crate::source::lexer::{Kind, line_comment, quoted};

pub fn comment_or_literal(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'#', ..] => Some(line_comment(rest)),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => Some(quoted(rest, &rest[..3], true)),
        [b'"' | b'\'', ..] => Some(short_string(rest)),
        _ => None,
    }
}

/// In `f"{" ".join(words)}"`, a typographic space between the inner quotes is text and not code.
fn short_string(rest: &str) -> (Kind, usize) {
    let (quote, mut start) = (&rest[..1], 0);
    loop {
        let (kind, length) = quoted(&rest[start..], quote, false);
        let after =
            rest[start + length..].strip_prefix(|c: char| c.is_whitespace() && !c.is_ascii());
        match after {
            Some(after) if after.starts_with(quote) => start = rest.len() - after.len(),
            _ => return (kind, start + length),
        }
    }
}
