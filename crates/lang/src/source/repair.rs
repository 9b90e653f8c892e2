//! Undoes what editors and web pages add to a text. No line moves.

use super::lexer::Lexed;
use super::text::Text;
use crate::syntax::{Splice, spliced};
use encoding_rs::Encoding;
use seedjudge_core::model::Language;
use seedjudge_core::model::text::counted;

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

pub fn repair(decoded: &mut Text, language: Language) {
    unify_line_ends(decoded);
    // The other repairs must know where the strings are.
    if crate::of(language).masker().is_none() {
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
