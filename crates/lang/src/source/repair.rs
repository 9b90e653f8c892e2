//! Reads a source as text, and undoes what editors and web pages add to it. No line moves.

use super::lexer::Lexed;
use crate::syntax::{Splice, spliced};
use encoding_rs::{Encoding, UTF_8};
use seedjudge_core::model::Language;
use seedjudge_core::model::text::{self, counted};

const CTRL_Z: char = '\x1a';

/// What a problem says about repairing sources.
#[derive(Clone, Copy, Debug)]
pub struct Repair {
    pub enabled: bool,
    /// Of sources that are not UTF-8. Without it, the encoding is guessed.
    pub encoding: Option<&'static Encoding>,
}

impl Default for Repair {
    fn default() -> Self {
        Self { enabled: true, encoding: None }
    }
}

pub struct Text {
    pub text: String,
    /// What it was saved in, unless that is a form of Unicode.
    pub legacy_encoding: Option<&'static Encoding>,
    /// Each goes on from the file's name.
    pub notes: Vec<String>,
}

/// `named` is the problem's encoding, which the source's own coding line overrules.
pub fn decode(bytes: &[u8], language: Language, named: Option<&'static Encoding>) -> Text {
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

pub fn repair(decoded: &mut Text, language: Language) {
    unify_line_ends(decoded);
    // The other repairs must know where the strings are.
    if crate::of(language).source_facts().masker.is_none() {
        return;
    }
    cut_at_ctrl_z(decoded, language);
    replace_odd_spaces(decoded, language);
}

fn unify_line_ends(Text { text, notes, .. }: &mut Text) {
    if text.contains("\r\n") {
        *text =
            text.split('\n').map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n");
        notes.push("has CRLF line ends, which are read as plain ones".to_owned());
    } else if text.contains('\r') && !text.trim_end().contains('\n') {
        *text = text.replace('\r', "\n");
        notes.push("has CR line ends, which are read as plain ones".to_owned());
    }
}

/// To DOS and to Microsoft's compiler it ends the file.
fn cut_at_ctrl_z(Text { text, notes, .. }: &mut Text, language: Language) {
    if text.contains(CTRL_Z)
        && let Some(end) = Lexed::new(text, language).code.find(CTRL_Z)
    {
        text.truncate(end);
        notes.push("ends with a Ctrl-Z, which is dropped".to_owned());
    }
}

fn replace_odd_spaces(Text { text, notes, .. }: &mut Text, language: Language) {
    let is_odd =
        |c| matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}');
    if !text.contains(is_odd) {
        return;
    }
    let lexed = Lexed::new(text, language);
    let spaces: Vec<_> = lexed.code.match_indices(is_odd).collect();
    let Some(&(first, space)) = spaces.first() else { return };
    let kind = if space == "\u{a0}" { "non-breaking space" } else { "typographic space" };
    notes.push(format!(
        "has {} in its code, from line {} on, which are read as plain spaces",
        counted(spaces.len(), kind),
        lexed.line_of(first)
    ));
    let plain = |&(at, space): &(usize, &str)| Splice::new(at..at + space.len(), " ");
    *text = spliced(text, &Vec::from_iter(spaces.iter().map(plain)));
}
