//! Where comments and literals start and end.

use crate::source::lexer::{Kind, line_comment, quoted, until};

pub fn comment_or_literal(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(line_comment(rest)),
        [b'/', b'*', ..] => Some((Kind::Comment, until(rest, 2, "*/").1)),
        [b'"', b'"', b'"', ..] => Some(quoted(rest, &rest[..3], true)),
        [b'"' | b'\'', ..] => Some(quoted(rest, &rest[..1], false)),
        _ => None,
    }
}
