//! The conversions of `printf`, `scanf` and their kin.

use super::EditKind::*;
use super::{Changes, EditKind, Topic};
use crate::syntax::{Node, Splice};
use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// The groups are the flags and width, the precision, and the letters.
pub static CONVERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%([-+ #0*]*\d*)(\.\d*)?((?:ll|l|h|z|L|I64)?[diuxXfegcs]|\[[^\]]+\])|%%")
        .expect("the pattern is valid")
});

pub struct Conversion<'t> {
    /// Offsets in the file.
    width: Range<usize>,
    pub letters: Range<usize>,
    pub argument: Option<Node<'t>>,
    pub is_read: bool,
}

impl Conversion<'_> {
    /// From its `%` on.
    pub fn bytes(&self) -> Range<usize> {
        self.width.start - 1..self.letters.end
    }
}

/// None unless `call` is a call with a format.
pub fn conversions_of(call: Node) -> Vec<Conversion> {
    let name = call.child("function").or(call.child("name")).map_or("", Node::text);
    let is_read = name.ends_with("scanf");
    let list = if is_read || name.ends_with("printf") { call.child("arguments") } else { None };
    let mut arguments = list.into_iter().flat_map(Node::parts).skip_while(|it| !it.is_literal());
    let Some(format) = arguments.next() else { return Vec::new() };
    let in_file =
        |part: Range<usize>| format.bytes().start + part.start..format.bytes().start + part.end;
    let conversion = |found: regex_lite::Captures| {
        let (width, letters) = (found.get(1)?, found.get(3)?);
        let is_skipped = is_read && width.as_str().starts_with('*');
        let argument = if is_skipped { None } else { arguments.next() };
        let (width, letters) = (in_file(width.range()), in_file(letters.range()));
        Some(Conversion { width, letters, argument, is_read })
    };
    CONVERSION.captures_iter(format.text()).filter_map(conversion).collect()
}

pub fn suggest(changes: &mut Changes) {
    for node in changes.nodes() {
        changes.ask_language(Topic::Formats, node);
        let conversions = conversions_of(node);
        conversions.iter().for_each(|conversion| change(changes, conversion));
        changes.add(
            FittedConversion,
            Vec::from_iter(conversions.iter().filter_map(|it| fitted(changes, it))),
        );
        drop_values(changes, &conversions);
        if node.is_literal() {
            decimals_in_braces(changes, node);
        }
    }
}

/// The format ends after one of its values, with or without a line break.
fn drop_values(changes: &mut Changes, conversions: &[Conversion]) {
    let printed = conversions.last().filter(|it| !it.is_read);
    let Some(last) = printed.and_then(|it| it.argument) else { return };
    let Some(format) = last.parent().and_then(|it| it.parts().find(|it| it.is_literal())) else {
        return;
    };
    for kept in &conversions[..conversions.len() - 1] {
        let Some(argument) = kept.argument else { continue };
        for end in ["\\n\"", "\""] {
            let text = Splice::new(kept.letters.end..format.bytes().end, end);
            let values = Splice::new(argument.bytes().end..last.bytes().end, "");
            changes.add(ValueDropped, [text, values]);
        }
    }
}

/// The letters that the argument's type asks for.
fn fitted(changes: &Changes, conversion: &Conversion) -> Option<Splice> {
    let variable =
        conversion.argument?.tokens().take(2).find_map(|token| changes.variable(token))?;
    let kind = variable.kind?.text();
    let &(_, printed, read) = changes.notation.conversions.iter().find(|it| it.0 == kind)?;
    let letters = if conversion.is_read { read } else { printed };
    (!letters.is_empty()).then(|| Splice::new(conversion.letters.clone(), letters))
}

fn change(changes: &mut Changes, Conversion { width, letters, is_read, .. }: &Conversion) {
    let text = changes.tree.text;
    let precision = width.end..letters.start;
    let mut put =
        |cost: EditKind, bytes: &Range<usize>, new: &str| changes.put(cost, bytes.clone(), new);
    match (&text[letters.clone()], is_read) {
        ("f" | "lf" | "g", false) => {
            for decimals in [".2", ".1", ".3", ".0", ".4", ""] {
                put(Decimals, &precision, decimals);
            }
        }
        ("d", false) => put(CharacterOrNumber, letters, "c"),
        ("c", false) => put(CharacterOrNumber, letters, "d"),

        _ => {}
    }
    match text[width.clone()].parse::<u16>().map(i32::from) {
        Ok(own) => {
            let widths =
                ["".into(), format!("{}", own + 1), format!("{}", own - 1), format!("0{own}")];
            widths.iter().for_each(|new| put(OtherWidth, width, new));
        }
        Err(_) if !is_read => {
            ["2", "3", "4", "02"].into_iter().for_each(|new| put(NewWidth, width, new))
        }
        Err(_) => {}
    }
}

/// As in `{:.3}`, `{x:.3f}` and `"%.3f" % x`.
fn decimals_in_braces(changes: &mut Changes, literal: Node) {
    for (at, _) in literal.text().match_indices(":.").chain(literal.text().match_indices("%.")) {
        let digit = literal.bytes().start + at + 2;
        if changes.tree.text[digit..].starts_with(|c: char| c.is_ascii_digit()) {
            (0..5).for_each(|new| changes.put(Decimals, digit..digit + 1, new.to_string()));
        }
    }
}
