//! A file's bytes in, its text out.

use super::guess::{guess, read_as};
use crate::model::Language;
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use regex_lite::Regex;
use std::sync::LazyLock;

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Python's declaration, which counts on the first two lines only.
static CODING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
        .expect("the pattern is valid")
});

pub struct Decoded {
    pub text: String,
    /// Each goes on from the file's name.
    pub notes: Vec<String>,
}

/// `named` applies only to a file that is neither UTF-8 nor UTF-16.
pub fn decode(bytes: &[u8], language: Language, named: Option<&'static Encoding>) -> Decoded {
    let mut decoded = match (utf_16(bytes), bytes.strip_prefix(UTF_8_MARK)) {
        (Some(encoding), _) => Decoded {
            text: encoding.decode_with_bom_removal(bytes).0.into_owned(),
            notes: vec!["was saved as UTF-16 and is read as such".to_owned()],
        },
        (None, Some(rest)) => {
            let mut decoded = decode_unmarked(rest, language, named);
            decoded.notes.insert(0, "starts with a byte order mark, which is skipped".to_owned());
            decoded
        }
        (None, None) => decode_unmarked(bytes, language, named),
    };
    if language == Language::Python {
        declare_utf_8(&mut decoded);
    }
    decoded
}

fn decode_unmarked(bytes: &[u8], language: Language, named: Option<&'static Encoding>) -> Decoded {
    if let Ok(text) = str::from_utf8(bytes) {
        return Decoded { text: text.to_owned(), notes: Vec::new() };
    }
    let declared = (language == Language::Python).then(|| declared_encoding(bytes)).flatten();
    let (encoding, why) = match (declared, named) {
        (Some(encoding), _) => (encoding, ", as its coding line says".to_owned()),
        (None, Some(encoding)) => (encoding, ", as the problem says".to_owned()),
        (None, None) => guess(bytes, language),
    };
    let mut notes = vec![format!("is not UTF-8 and is read as {}{why}", name(encoding))];
    let mut text = read_as(bytes, encoding);
    if matches!(language, Language::C | Language::Cpp)
        && let Some(plain) = without_guarding_backslashes(&text, encoding)
    {
        text = plain;
        notes.push("has backslashes that only guard the character before; they are dropped".into());
    }
    Decoded { text, notes }
}

pub fn name(encoding: &'static Encoding) -> &'static str {
    if encoding == WINDOWS_1252 { "Latin-1" } else { encoding.name() }
}

/// By its mark, or else by the zero byte that goes with each ASCII character.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let pairs = bytes.as_chunks::<2>().0;
    let mostly_ascii = |unit: fn([u8; 2]) -> u16| {
        2 * pairs.iter().filter(|&&pair| (9..0x7f).contains(&unit(pair))).count() > pairs.len()
    };
    let little = mostly_ascii(u16::from_le_bytes).then_some(UTF_16LE);
    little.or_else(|| mostly_ascii(u16::from_be_bytes).then_some(UTF_16BE))
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(bytes);
    let label = CODING_LINE.captures(&text)?[1].to_ascii_lowercase().replace('_', "-");
    match label.as_str() {
        "cp950" => Some(BIG5),
        "cp936" => Some(GBK),
        "cp932" => Some(SHIFT_JIS),
        "latin-1" => Some(WINDOWS_1252),
        // An editor that ignores the line often saves a file that calls itself UTF-8 otherwise.
        label => Encoding::for_label(label.as_bytes()).filter(|e| e.output_encoding() != UTF_8),
    }
}

/// Python would otherwise read the repaired copy in the old encoding.
fn declare_utf_8(decoded: &mut Decoded) {
    let label = CODING_LINE.captures(&decoded.text).and_then(|line| line.get(1));
    let Some(label) = label.filter(|label| !label.as_str().to_lowercase().starts_with("utf-8"))
    else {
        return;
    };
    if decoded.notes.is_empty() && !decoded.text.is_ascii() && label.as_str() != "utf8" {
        decoded.notes.push("is UTF-8 and is read as such, whatever its coding line says".into());
    }
    decoded.text.replace_range(label.range(), "utf-8");
}

/// People who compile Big5 with gcc learn to write `"功\"`, since the character's second byte is
/// a backslash. In UTF-8 that one is too many, so it goes where it cannot be meant as an escape.
fn without_guarding_backslashes(text: &str, encoding: &'static Encoding) -> Option<String> {
    let ends_in_backslash =
        |c: char| !c.is_ascii() && encoding.encode(c.encode_utf8(&mut [0; 4])).0.ends_with(b"\\");
    let is_guard = |&at: &usize| {
        text[..at].chars().next_back().is_some_and(ends_in_backslash)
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
            let line = rest.iter().take_while(|&&byte| byte != b'\n').take(1000);
            let quotes = line
                .zip(after_backslash.bytes())
                .filter(|&(&c, before)| c == b'"' && before != b'\\');
            quotes.count() % 2 == 1
        }
        [next, ..] => b"abefnrtvxuU01234567\\'?\r\n".contains(next),
        [] => true,
    }
}
