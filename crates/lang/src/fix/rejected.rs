//! Changes that answer a compiler's first error.

use super::EditKind::*;
use super::{Changes, Topic};
use crate::diagnose::{Diagnostic, Kind, build};
use crate::syntax::{Node, Splice, spliced};
use std::ops::Range;

pub fn suggest(changes: &mut Changes, error: &Diagnostic) {
    let tokens: Vec<_> = changes.tree.root().tokens().collect();
    stray_characters(changes);
    super::operands::powers(changes);
    changes.ask_language(Topic::Rejection(error), changes.tree.root());
    if let Some(name) = error.unknown_name() {
        unknown_name(changes, &tokens, name);
    }
    for missing in changes.nodes().filter(|node| node.text().is_empty() && !node.is_named()) {
        changes.insert(SuppliedMark, missing.bytes().start, missing.kind());
    }
    if error.kind == Kind::UnclosedBlock {
        closing_brace(changes, &tokens);
    }
    let Some(line) = error.place.map(|place| place.line) else { return };
    // A compiler often notices on the line after the slip.
    let previous = tokens.iter().map(|it| it.line()).rfind(|&it| it < line).unwrap_or(line);
    for (rank, number) in [(0, line), (1, previous)] {
        let on_line: Vec<_> = tokens.iter().copied().filter(|it| it.line() == number).collect();
        punctuation(changes, &on_line, error, rank);
    }
}

fn prose(changes: &Changes) -> Vec<Range<usize>> {
    changes.nodes().filter(|it| it.is_literal() || it.is_comment()).map(Node::bytes).collect()
}

fn stray_characters(changes: &mut Changes) {
    let (text, prose) = (changes.tree.text, prose(changes));
    let in_code = text
        .char_indices()
        .filter(|(at, c)| !c.is_ascii() && !prose.iter().any(|it| it.contains(at)));
    let plain = in_code.filter_map(|(at, character)| {
        Some(Splice::new(
            at..at + character.len_utf8(),
            String::from_iter(build::stray_kind(character)?.1),
        ))
    });
    changes.add(StrayCharacter, plain);
}

fn unknown_name(changes: &mut Changes, tokens: &[Node], name: &str) {
    let own = tokens.iter().filter(|it| it.kind().ends_with("identifier")).map(|it| it.text());
    let common = crate::of(changes.tree.language).common_names();
    if let Some(meant) = closest(name, own.chain(common)) {
        changes.rename(Respelled, name, meant);
    }
    if let Some(first) = changes.uses(name).next().filter(|it| it.field() == Some("left")) {
        changes.insert(Declared, first.bytes().start, changes.notation.declaring_words);
    }
}

fn punctuation(changes: &mut Changes, tokens: &[Node], error: &Diagnostic, rank: i32) {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return };
    let end = last.bytes().end;
    if !matches!(last.text(), ";" | ":" | "{" | "}") {
        changes.insert(LineMark + rank, end, changes.notation.forgotten_mark);
    }
    let count = |mark| tokens.iter().filter(|token| token.text() == mark).count();
    if count("(") > count(")") {
        let is_ended = matches!(last.text(), ";" | ":" | "{");
        changes.insert(
            PairedBracket + rank,
            if is_ended { last.text_before().trim_end().len() } else { end },
            ")",
        );
    }
    if count("(") < count(")")
        && let Some(&extra) = tokens.iter().rfind(|it| it.text() == ")")
    {
        changes.replace(PairedBracket + rank, extra, "");
    }
    for &token in tokens {
        match token.text() {
            "=" if ["if", changes.notation.else_if, "while"].contains(&first.text()) => {
                changes.replace(DoubtfulMark + rank, token, "==")
            }
            "," if first.text() == "for" && !changes.notation.is_indented => {
                changes.replace(DoubtfulMark + rank, token, ";")
            }
            ";" if error.kind == Kind::StraySemicolon => {
                changes.replace(DoubtfulMark + rank, token, "")
            }
            "}" if tokens.len() == 1 => changes.replace(DoubtfulMark + (rank + 2), token, ""),
            _ => {}
        }
    }
}

/// Where the indentation says that it belongs, or else at the end.
fn closing_brace(changes: &mut Changes, tokens: &[Node]) {
    let text = changes.tree.text;
    let blank = |bytes: Range<usize>| Splice::new(bytes.clone(), " ".repeat(bytes.len()));
    let code = spliced(text, &Vec::from_iter(prose(changes).into_iter().map(blank)));
    if let Some((brace, end)) = build::unclosed_brace(&code).filter(|&(_, end)| end < text.len()) {
        let line = text[..brace].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        changes.insert(ClosingBrace, end, format!("{indent}}}\n"));
    }
    changes
        .add(ClosingBrace + 1, tokens.last().map(|last| Splice::insert(last.bytes().end, "\n}")));
}

/// The name that `name` misspells: by its capitals, or else by one letter.
fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let slips =
        |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let others =
        known.filter(|&other| other != name && slips(other) <= usize::from(name.len() > 2));
    others.min_by_key(|other| slips(other))
}
