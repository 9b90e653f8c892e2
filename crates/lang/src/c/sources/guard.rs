//! Backslashes that were typed only to get a double-byte character past gcc.

use crate::source::Text;
use crate::syntax::{Splice, spliced};
use std::collections::HashSet;

/// Bounds the look ahead, so that a file of one huge line still takes linear time.
const LONGEST_LINE: usize = 200;

/// People who compile Big5 with gcc learn to write `"功\"`, since the character's second byte is
/// a backslash. In UTF-8 that one is too many, so it goes where it cannot be meant as an escape.
pub fn drop_guards(Text { text, legacy_encoding, notes }: &mut Text) {
    let Some(encoding) = legacy_encoding else { return };
    // Decoding each such pair once is far quicker than encoding each character of the text.
    let character = |first| {
        let pair = [first, b'\\'];
        let text = encoding.decode_without_bom_handling_and_without_replacement(&pair)?;
        text.chars().next_back().filter(|c| !c.is_ascii())
    };
    let guarded: HashSet<char> = (0x81..=0xfe).filter_map(character).collect();
    let is_guard = |&at: &usize| {
        text[..at].chars().next_back().is_some_and(|c| guarded.contains(&c))
            && !is_meant_as_escape(&text[at + 1..])
    };
    let guards = text.match_indices('\\').map(|(at, _)| at).filter(is_guard);
    let guards: Vec<_> = guards.map(|at| Splice::new(at..at + 1, "")).collect();
    if !guards.is_empty() {
        *text = spliced(text, &guards);
        notes.push("has backslashes that only guard the character before; they are dropped".into());
    }
}

fn is_meant_as_escape(after_backslash: &str) -> bool {
    match after_backslash.as_bytes() {
        [b'\\', b'n', ..] => false,
        // An escaped quote leaves its string open, so an odd number of quotes follow on the line.
        [b'"', rest @ ..] => {
            let line = rest.iter().take_while(|&&byte| byte != b'\n').take(LONGEST_LINE);
            let quotes = line
                .zip(after_backslash.bytes())
                .filter(|&(&c, before)| c == b'"' && before != b'\\');
            quotes.count() % 2 == 1
        }
        [next, ..] => b"abefnrtvxuU01234567\\'?\r\n".contains(next),
        [] => true,
    }
}
