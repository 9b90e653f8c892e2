//! Backslashes that were typed only to get a double-byte character past gcc.

use encoding_rs::Encoding;
use seedjudge_core::model::Language;
use std::collections::HashSet;

/// Bounds the look ahead, so that a file of one huge line still takes linear time.
const LONGEST_LINE: usize = 200;

/// People who compile Big5 with gcc learn to write `"功\"`, since the character's second byte is
/// a backslash. In UTF-8 that one is too many, so it goes where it cannot be meant as an escape.
pub fn without_guards(
    text: &str,
    encoding: &'static Encoding,
    language: Language,
) -> Option<String> {
    if !matches!(language, Language::C | Language::Cpp) {
        return None;
    }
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
    let (mut plain, mut copied) = (String::new(), 0);
    for at in text.match_indices('\\').map(|(at, _)| at).filter(is_guard) {
        plain += &text[copied..at];
        copied = at + 1;
    }
    (copied > 0).then(|| plain + &text[copied..])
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
