//! Where comments and literals start and end.

use crate::source::lexer::{Kind, line_comment, quoted, until, word_length};

pub fn comment_or_literal(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(line_comment(rest)),
        [b'/', b'*', ..] => Some((Kind::Comment, nested_comment_length(rest.as_bytes()))),
        [b'"', ..] => Some(quoted(rest, "\"", true)),
        [b'\'', second, ..] => {
            let is_character = *second == b'\\' || rest.chars().nth(2) == Some('\'');
            is_character.then(|| quoted(rest, "'", false))
        }
        _ => {
            let (prefix, after) = rest.split_at(word_length(rest));
            if !["r", "br", "cr"].contains(&prefix) {
                return None;
            }
            let hashes = &after[..after.bytes().take_while(|&byte| byte == b'#').count()];
            let is_string = after[hashes.len()..].starts_with('"');
            is_string.then(|| until(rest, prefix.len() + hashes.len() + 1, &format!("\"{hashes}")))
        }
    }
}

fn nested_comment_length(rest: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < rest.len() {
        (depth, at) = match rest[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}
