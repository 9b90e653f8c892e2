//! Other people's bytes made safe to show, and small pieces of wording.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Some bytes are not valid in the encoding, and became U+FFFD.
    pub has_errors: bool,
}

/// The text of any file or name. A byte-order mark decides, and UTF-8 stays as it is. Anything
/// else is in the encoding that the problem names, or else in the one that is guessed.
pub fn decode<'a>(bytes: &'a [u8], named: Option<&'static Encoding>) -> Decoded<'a> {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { named.unwrap_or_else(guess) };
    let (text, encoding, has_errors) = encoding.decode(bytes);
    Decoded { text, encoding, has_errors }
}

/// One line with nothing invisible left in it, and nothing that a terminal would act on.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\0' => shown.push_str("\\0"),
                c if c.is_ascii_control() => shown.extend((c as u8).escape_ascii().map(char::from)),
                c if is_invisible(c) => shown.extend(c.escape_unicode()),
                c => shown.push(c),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Like [`visible`], for text whose line ends and tabs are only layout: sources and messages.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> String {
    let shown_line = |line: &[u8]| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        line.split(|&byte| byte == b'\t').map(visible).collect::<Vec<_>>().join("\t")
    };
    bytes.as_ref().split(|&byte| byte == b'\n').map(shown_line).collect::<Vec<_>>().join("\n")
}

/// Controls, spaces that look like the plain one, and marks that hide or reorder text.
pub fn is_invisible(character: char) -> bool {
    character != ' '
        && (character.is_control()
            || character.is_whitespace()
            || matches!(character,
                '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}'))
}

/// At most `limit` characters, the last of them an ellipsis if any were cut.
pub fn shortened(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// A name or a path, safe and short enough for a note.
pub fn shown(name: &str) -> String {
    shortened(&visible(name), 120)
}

/// What follows the last dot, if there is one.
pub fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To two decimals, with no trailing zeros: `80`, `66.67`.
pub fn points(value: f64) -> String {
    rounded(value, 2).to_string()
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// `ada, bo, cy and 12 more`, safe to show and bounded.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(8).map(|name| shown(name.as_ref()));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// One word of a command line that a shell reads back unchanged.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| visible(word), Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_moves_a_cursor_survives() {
        assert_eq!(visible(b"a\x1b[2J\r\0\xff\xc2\x9b"), r"a\x1b[2J\r\0\xff\u{9b}");
        assert_eq!(visible("王\u{a0}\u{202e} "), r"王\u{a0}\u{202e} ");
    }

    #[test]
    fn messages_keep_their_layout() {
        assert_eq!(visible_lines("a\tb\r\nc\rd\n"), "a\tb\nc\\rd\n");
    }

    #[test]
    fn points_have_no_needless_digits_or_sign() {
        assert_eq!([80.0, 200.0 / 3.0, 0.5, -0.001].map(points), ["80", "66.67", "0.5", "0"]);
    }

    #[test]
    fn shortening_counts_characters() {
        assert_eq!(shortened("王小明", 3), "王小明");
        assert_eq!(shortened("王小明同學", 3), "王小…");
    }
}
