//! The line in which a source names its encoding.

use crate::source::Text;
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Python's declaration, which counts on the first two lines only.
static CODING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
        .expect("the pattern is valid")
});

pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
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
pub fn declare_utf_8(decoded: &mut Text) {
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
