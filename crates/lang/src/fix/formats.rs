//! The conversions of `printf`, `scanf` and their kin.

use super::ideas::Ideas;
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

/// None unless `call` is a call with a format.
pub fn conversions_of(call: Node) -> Vec<Conversion> {
    let name = call.child("function").or(call.child("name")).map_or("", Node::text);
    let arguments =
        call.child("arguments").filter(|_| name.ends_with("printf") || name.ends_with("scanf"));
    let mut arguments =
        arguments.into_iter().flat_map(Node::parts).skip_while(|it| !it.is_literal());
    let Some(format) = arguments.next() else { return Vec::new() };
    let in_file =
        |part: Range<usize>| format.bytes().start + part.start..format.bytes().start + part.end;
    let conversion = |found: regex_lite::Captures| {
        let (width, letters) = (found.get(1)?, found.get(3)?);
        let is_read = name.ends_with("scanf");
        let argument =
            if is_read && width.as_str().starts_with('*') { None } else { arguments.next() };
        Some(Conversion {
            width: in_file(width.range()),
            letters: in_file(letters.range()),
            argument,
            is_read,
        })
    };
    CONVERSION.captures_iter(format.text()).filter_map(conversion).collect()
}

pub fn suggest(ideas: &mut Ideas) {
    for node in ideas.nodes() {
        let conversions = conversions_of(node);
        conversions.iter().for_each(|conversion| change(ideas, conversion));
        let read = conversions.iter().filter(|it| it.is_read);
        let plain = read.clone().filter_map(|it| it.argument);
        let plain = plain.filter(|&it| ideas.variable(it).is_some_and(|it| !it.is_indirect));
        ideas.add(5, Vec::from_iter(plain.map(|it| Splice::insert(it.bytes().start, "&"))));
        ideas.add(6, Vec::from_iter(conversions.iter().filter_map(|it| fitted(ideas, it))));
        // Commas or a prompt between the conversions, which the input does not have.
        let gaps = read.clone().zip(read.skip(1)).map(|(a, b)| a.letters.end..b.width.start - 1);
        let gaps = gaps.filter(|gap| !ideas.tree.text[gap.clone()].trim().is_empty());
        ideas.add(12, Vec::from_iter(gaps.map(|gap| Splice::new(gap, " "))));
        if node.is_literal() {
            decimals_in_braces(ideas, node);
        }
    }
}

/// The letters that the argument's type asks for.
fn fitted(ideas: &Ideas, conversion: &Conversion) -> Option<Splice> {
    let variable = conversion.argument?.tokens().take(2).find_map(|token| ideas.variable(token))?;
    let letters = match variable.kind?.text() {
        "long long" | "long long int" => "lld",
        "long" | "long int" => "ld",
        "double" if conversion.is_read => "lf",
        "double" | "float" => "f",
        "int" if conversion.is_read => "d",
        _ => return None,
    };
    Some(Splice::new(conversion.letters.clone(), letters))
}

fn change(ideas: &mut Ideas, Conversion { width, letters, is_read, .. }: &Conversion) {
    let text = ideas.tree.text;
    let (whole, precision) = (width.start - 1..letters.end, width.end..letters.start);
    let mut put =
        |cost, bytes: &Range<usize>, new: &str| ideas.add(cost, [Splice::new(bytes.clone(), new)]);
    match (&text[letters.clone()], is_read) {
        ("s", true) => put(14, letters, r"[^\n]"),
        ("c", true) => put(18, &whole, &format!(" {}", &text[whole.clone()])),
        ("i", true) => put(18, letters, "d"),
        ("f" | "lf" | "g", false) => {
            for decimals in [".2", ".1", ".3", ".0", ".4", ""] {
                put(17, &precision, decimals);
            }
        }
        ("d", false) => put(36, letters, "c"),
        ("c", false) => put(36, letters, "d"),
        ("I64d", _) => put(5, letters, "lld"),
        _ => {}
    }
    match text[width.clone()].parse::<u16>().map(i32::from) {
        Ok(own) => {
            for new in
                [String::new(), (own + 1).to_string(), (own - 1).to_string(), format!("0{own}")]
            {
                put(19, width, &new);
            }
        }
        Err(_) if !is_read => ["2", "3", "4", "02"].into_iter().for_each(|new| put(52, width, new)),
        Err(_) => {}
    }
}

/// `{:.3}` in Rust, and `{x:.3f}` or `"%.3f"` in Python.
fn decimals_in_braces(ideas: &mut Ideas, literal: Node) {
    for (at, _) in literal.text().match_indices(":.").chain(literal.text().match_indices("%.")) {
        let digit = literal.bytes().start + at + 2;
        if ideas.tree.text[digit..].starts_with(|c: char| c.is_ascii_digit()) {
            (0..5).for_each(|new| ideas.add(17, [Splice::new(digit..digit + 1, new.to_string())]));
        }
    }
}
