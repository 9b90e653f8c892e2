//! Undoes what editors and web pages add to a text. No line moves.

use super::lexer::Lexed;
use super::text::Text;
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
    if matches!(language, Language::Other(_)) {
        return;
    }
    cut_at_ctrl_z(decoded, language);
    replace_odd_spaces(decoded, language);
}

fn unify_line_ends(Text { text, notes }: &mut Text) {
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
fn cut_at_ctrl_z(Text { text, notes }: &mut Text, language: Language) {
    if text.contains(CTRL_Z)
        && let Some(end) = Lexed::new(text, language).code.find(CTRL_Z)
    {
        text.truncate(end);
        notes.push("ends with a Ctrl-Z, which is dropped".to_owned());
    }
}

fn replace_odd_spaces(Text { text, notes }: &mut Text, language: Language) {
    let is_odd =
        |c| matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}');
    if !text.contains(is_odd) {
        return;
    }
    let lexed = Lexed::new(text, language);
    // In `f"{" ".join(words)}"` the lexer takes the inner string for code between two strings.
    let is_nested_string = |at: usize, space: &str| {
        let (before, after) = (&text[..at], &text[at + space.len()..]);
        let is_between = |quote| before.ends_with(quote) && after.starts_with(quote);
        language == Language::Python && ['"', '\''].into_iter().any(is_between)
    };
    let spaces = lexed.code.match_indices(is_odd);
    let spaces: Vec<_> = spaces.filter(|&(at, space)| !is_nested_string(at, space)).collect();
    let Some(&(first, space)) = spaces.first() else { return };
    let kind = if space == "\u{a0}" { "non-breaking space" } else { "typographic space" };
    notes.push(format!(
        "has {} in its code, from line {} on, which are read as plain spaces",
        counted(spaces.len(), kind),
        lexed.line_of(first)
    ));
    let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, space) in spaces {
        plain.extend([&text[copied..at], " "]);
        copied = at + space.len();
    }
    *text = plain + &text[copied..];
}
