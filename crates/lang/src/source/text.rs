//! A source's text, and notes on how it was saved.

use encoding_rs::{Encoding, UTF_8};
use seedjudge_core::model::{Language, text};

pub struct Text {
    pub text: String,
    /// What it was saved in, unless that is a form of Unicode.
    pub legacy_encoding: Option<&'static Encoding>,
    /// Each goes on from the file's name.
    pub notes: Vec<String>,
}

/// `named` is the problem's encoding, which the source's own coding line overrules.
pub fn read(bytes: &[u8], language: Language, named: Option<&'static Encoding>) -> Text {
    let declared = crate::of(language).declared_encoding(bytes);
    let decoded = text::decode(bytes, declared.or(named));
    let (encoding, name) = (decoded.encoding, decoded.encoding.name());
    let mut read =
        Text { text: decoded.text.into_owned(), legacy_encoding: None, notes: Vec::new() };
    if Encoding::for_bom(bytes).is_some() {
        read.notes.push(format!("starts with a byte order mark, and is read as {name}"));
    } else if encoding != UTF_8 {
        let why = match (declared, named) {
            (Some(_), _) => "as its coding line says",
            (None, Some(_)) => "as the problem's `encoding` says",
            (None, None) => "a guess; if that is wrong, set `encoding` in the problem file",
        };
        read.notes.push(format!("is not UTF-8 and is read as {name}, {why}"));
        read.legacy_encoding = Some(encoding);
    }
    if decoded.has_errors {
        read.notes.push(format!("has bytes that are not valid in {name}"));
    }
    crate::of(language).repair_decoded(&mut read);
    read
}
