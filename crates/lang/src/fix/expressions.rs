//! Operators, constants and bounds.

use super::EditKind::*;
use super::changes::Changes;
use super::outline::is_constant;
use super::{Clues, EditKind, Topic};
use crate::syntax::{Node, Splice};
use std::collections::BTreeSet;

/// For each kind of edit, operators and what may have been meant.
#[rustfmt::skip]
const OPERATORS: [(EditKind, &[(&str, &str)]); 6] = [
    (Strictness, &[("<", "<="), (">", ">="), ("<=", "<"), (">=", ">")]),
    (TrueDivision, &[("//", "/")]),
    (OppositeWord, &[("&&", "||"), ("||", "&&"), ("and", "or"), ("or", "and"), ("&", "&&")]),
    (OppositeOperator, &[
        ("<", ">"), (">", "<"), ("<=", ">="), (">=", "<="), ("==", "!="), ("!=", "=="), ("+", "-"),
        ("-", "+"), ("/", "%"), ("%", "/"), ("//", "%"), ("++", "--"), ("--", "++"),
    ]),
    (RelatedOperator, &[
        (">", "!="), ("==", ">="), ("==", "<="), ("!=", ">"), ("!=", "<"), ("+=", "-="),
        ("+=", "="), ("-=", "+="),
    ]),
    (UnrelatedOperator, &[
        ("*", "/"), ("/", "*"), ("+", "*"), ("*", "+"), ("+=", "*="), ("<", ">="), (">", "<="),
        ("<=", ">"), (">=", "<"), ("<", "!="), ("<", "=="), (">", "=="), ("<=", "=="), (">=", "=="),
    ]),
];

/// Of the constants in passing programs, only so many are tried in one place.
const MOST_BORROWED: usize = 12;
const OPPOSITES: [[&str; 2]; 4] =
    [["true", "false"], ["True", "False"], ["min", "max"], ["floor", "ceil"]];

pub fn suggest(changes: &mut Changes, clues: &Clues) {
    let borrowed: BTreeSet<_> = clues.donors.iter().flat_map(|donor| donor.constants()).collect();
    for node in changes.nodes() {
        if is_operator(node) {
            operator(changes, node);
        } else if is_constant(node) || node.kind() == changes.notation.macro_body {
            constant(changes, node, &borrowed);
        } else if let Some(pair) = OPPOSITES.into_iter().find(|it| it.contains(&node.text()))
            && node.is_named()
        {
            changes.swap_words(OppositeWord, node, pair);
        }
        changes.ask_language(Topic::Expressions, node);
        if node.is_named() && !node.is_number() {
            bound(changes, node);
        }
        if node.field() == Some("condition") || node.is_function() || node.parent().is_none() {
            every_comparison(changes, node);
        }
    }
}

fn is_operator(node: Node) -> bool {
    let is_unary = node.parent().is_some_and(|it| it.bytes().start == node.bytes().start);
    matches!(node.field(), Some("operator" | "operators")) && !is_unary
        || matches!(node.kind(), "++" | "--" | "=")
}

fn operator(changes: &mut Changes, node: Node) {
    let Some(whole) = node.parent() else { return };
    for (kind, pairs) in OPERATORS {
        let others = pairs.iter().filter(|(own, _)| *own == node.text());
        others.for_each(|&(_, other)| changes.replace(kind, node, other));
    }
    let (Some(left), Some(right)) = (whole.parts().next(), whole.parts().last()) else { return };
    let mut holders = whole.ancestors().take_while(|it| !it.is_step());
    match node.text() {
        "=" if holders.any(|it| it.field() == Some("condition")) => {
            changes.replace(MisreadCondition, node, "==")
        }
        "=" if whole.kind().starts_with("assignment") => changes.replace(Accumulation, node, "+="),
        "&&" | "||" | "and" | "or" => {
            changes.replace(ConjunctDropped, whole, left.text());
            changes.replace(ConjunctDropped, whole, right.text());
        }
        "<" | ">" | "<=" | ">=" if left.child("operator").and_then(toggled).is_some() => {
            let repeated = |it: Node| Splice::insert(it.bytes().end, format!(" && {}", it.text()));
            changes.add(MisreadCondition, left.child("right").map(repeated));
        }
        _ => {}
    }
    if node.field() == Some("operator") && matches!(node.text(), "+" | "-") {
        if right.is_number() {
            changes.replace(ConstantByOne, whole, left.text());
        }
        // `a + b / 2` for `(a + b) / 2`.
        if right.kind() == whole.kind()
            && let Some(first) = right.child("left")
        {
            let (open, close) = (left.bytes().start, first.bytes().end);
            changes.add(Brackets, [Splice::insert(open, "("), Splice::insert(close, ")")]);
        }
    }
}

fn toggled(operator: Node) -> Option<&'static str> {
    let pairs = [("<", "<="), (">", ">="), ("<=", "<"), (">=", ">")];
    pairs.into_iter().find(|(own, _)| *own == operator.text()).map(|(_, other)| other)
}

/// Whoever forgets ties forgets them in every comparison.
fn every_comparison(changes: &mut Changes, holder: Node) {
    let operators: Vec<_> = holder.descendants().filter(|&node| is_operator(node)).collect();
    for is_strict in [true, false] {
        let alike = operators.iter().filter(|it| (it.text().len() == 1) == is_strict);
        let splices: Vec<_> =
            alike.filter_map(|&it| Some(Splice::new(it.bytes(), toggled(it)?))).collect();
        if splices.len() > 1 {
            let doubt = if holder.field() == Some("condition") { 0 } else { 2 };
            changes.add(StrictnessThroughout + doubt, splices);
        }
    }
    if holder.field() == Some("condition") {
        for (own, other) in [("&&", "||"), ("||", "&&"), ("and", "or"), ("or", "and"), ("=", "==")]
        {
            let alike = operators.iter().filter(|it| it.text() == own);
            changes.add(OppositeWord + 1, alike.map(|it| Splice::new(it.bytes(), other)));
        }
    }
}

fn constant(changes: &mut Changes, node: Node, borrowed: &BTreeSet<&str>) {
    let is_size = node.kind() == changes.notation.macro_body
        || node.ancestors().take(2).any(|it| it.kind() == changes.notation.array_declarator);
    let text = node.text().trim();
    let start = node.bytes().start + node.text().find(text).unwrap_or(0);
    let mut put = |cost: EditKind, new: String| changes.put(cost, start..start + text.len(), new);
    if let Ok(value) = text.parse::<i32>().map(i64::from) {
        if is_size {
            put(LargerArray, (value * 10).to_string());
            put(HugeArray, (value * 1000).to_string());
        }
        put(ConstantByOne, (value + 1).to_string());
        put(if value == 0 { BelowZero } else { ConstantByOne }, (value - 1).to_string());
        put(Zeroed, "0".to_owned());
    }
    let is_alike = |other: &&&str| other.starts_with('\'') == text.starts_with('\'');
    for other in borrowed.iter().filter(is_alike).take(if is_size { 0 } else { MOST_BORROWED }) {
        put(BorrowedConstant, (*other).to_owned());
    }
}

/// One more or one less, where a count or an index stands.
fn bound(changes: &mut Changes, node: Node) {
    let Some(parent) = node.parent() else { return };
    let is_last = parent.parts().last().is_some_and(|last| last.bytes() == node.bytes());
    let is_loop_bound =
        is_last && parent.field() == Some("condition") && parent.child("operator").is_some();
    let is_start = matches!(node.field(), Some("value" | "right"))
        && parent.ancestors().take(2).chain([parent]).any(|it| it.field() == Some("initializer"));
    if is_loop_bound || is_start {
        changes.off_by_one(BoundByOne, node);
    } else if is_last && parent.kind() == changes.notation.indexing {
        changes.off_by_one(IndexByOne, node);
    } else if parent.kind() == "argument_list" && changes.is_scalar(node) {
        changes.off_by_one(ArgumentByOne, node);
    }
}
