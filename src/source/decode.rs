//! A file's bytes in, its text out.

use super::guard::without_guards;
use super::guess::{guess, name, read_as};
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
    if let Some(plain) = without_guards(&text, encoding, language) {
        text = plain;
        notes.push("has backslashes that only guard the character before; they are dropped".into());
    }
    Decoded { text, notes }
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
