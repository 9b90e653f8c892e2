//! Where comments and literals start and end.

use crate::source::lexer::{Kind, quoted, until, word_length};

pub fn comment_or_literal(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => {
            let is_spliced =
                |&end: &usize| rest[..end].trim_end_matches([' ', '\r']).ends_with('\\');
            let end = rest.match_indices('\n').map(|(end, _)| end).find(|end| !is_spliced(end));
            Some((Kind::Comment, end.unwrap_or(rest.len())))
        }
        [b'/', b'*', ..] => Some((Kind::Comment, until(rest, 2, "*/").1)),
        [b'"' | b'\'', ..] => Some(quoted(rest, &rest[..1], false)),
        _ => {
            let (prefix, after) = rest.split_at(word_length(rest));
            if !["R", "LR", "uR", "UR", "u8R"].contains(&prefix) {
                return None;
            }
            let after = after.strip_prefix('"')?;
            let delimiter = &after[..after.bytes().take(17).position(|byte| byte == b'(')?];
            Some(until(rest, prefix.len() + delimiter.len() + 2, &format!("){delimiter}\"")))
        }
    }
}
