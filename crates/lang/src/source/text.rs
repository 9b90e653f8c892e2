//! A source's text, and notes on how it was saved.

use super::guard::without_guards;
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use regex_lite::Regex;
use seedjudge_core::model::{Language, text};
use std::sync::LazyLock;

/// Python's declaration, which counts on the first two lines only.
static CODING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
        .expect("the pattern is valid")
});

pub struct Text {
    pub text: String,
    /// Each goes on from the file's name.
    pub notes: Vec<String>,
}

/// `named` is the problem's encoding, which a Python coding line overrules.
pub fn read(bytes: &[u8], language: Language, named: Option<&'static Encoding>) -> Text {
    let declared = (language == Language::Python).then(|| declared_encoding(bytes)).flatten();
    let decoded = text::decode(bytes, declared.or(named));
    let (encoding, name) = (decoded.encoding, decoded.encoding.name());
    let mut read = Text { text: decoded.text.into_owned(), notes: Vec::new() };
    if Encoding::for_bom(bytes).is_some() {
        read.notes.push(format!("starts with a byte order mark, and is read as {name}"));
    } else if encoding != UTF_8 {
        let why = match (declared, named) {
            (Some(_), _) => "as its coding line says",
            (None, Some(_)) => "as the problem's `encoding` says",
            (None, None) => "a guess; if that is wrong, set `encoding` in the problem file",
        };
        read.notes.push(format!("is not UTF-8 and is read as {name}, {why}"));
        if let Some(plain) = without_guards(&read.text, encoding, language) {
            read.text = plain;
            read.notes.push(
                "has backslashes that only guard the character before; they are dropped".into(),
            );
        }
    }
    if decoded.has_errors {
        read.notes.push(format!("has bytes that are not valid in {name}"));
    }
    if language == Language::Python {
        declare_utf_8(&mut read);
    }
    read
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
fn declare_utf_8(decoded: &mut Text) {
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
