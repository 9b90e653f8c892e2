//! Operators, constants and bounds.

use super::Clues;
use super::ideas::Ideas;
use crate::syntax::{Node, Splice};
use seedjudge_core::model::Language;
use std::collections::BTreeSet;

/// An operator, and what may have been meant, with the cost.
#[rustfmt::skip]
const OPERATORS: [(&str, &[(&str, i32)]); 21] = [
    ("<", &[("<=", 10), (">", 28), (">=", 45), ("!=", 55), ("==", 55)]),
    (">", &[(">=", 10), ("<", 28), ("<=", 45), ("!=", 30), ("==", 55)]),
    ("<=", &[("<", 10), (">=", 28), (">", 45), ("==", 55)]),
    (">=", &[(">", 10), ("<=", 28), ("<", 45), ("==", 55)]),
    ("==", &[("!=", 28), (">=", 34), ("<=", 34)]),
    ("!=", &[("==", 28), (">", 34), ("<", 34)]),
    ("&&", &[("||", 26)]), ("||", &[("&&", 26)]), ("and", &[("or", 26)]), ("or", &[("and", 26)]),
    ("&", &[("&&", 26)]),
    ("+", &[("-", 28), ("*", 45)]), ("-", &[("+", 28)]), ("*", &[("+", 45), ("/", 40)]),
    ("/", &[("%", 28), ("*", 40)]), ("%", &[("/", 28)]), ("//", &[("/", 15), ("%", 28)]),
    ("+=", &[("-=", 30), ("=", 30), ("*=", 45)]), ("-=", &[("+=", 30)]),
    ("++", &[("--", 28)]), ("--", &[("++", 28)]),
];

pub fn suggest(ideas: &mut Ideas, clues: &Clues) {
    let numbers = clues.donors.iter().flat_map(|donor| donor.constants());
    let borrowed: BTreeSet<_> = numbers.collect();
    for node in ideas.nodes() {
        if is_operator(node) {
            operator(ideas, node);
        } else if node.is_number() || node.is_literal() && node.kind().starts_with("char") {
            constant(ideas, node, &borrowed);
        } else if node.kind() == "preproc_arg" {
            constant(ideas, node, &BTreeSet::new());
        } else if let Some(other) = opposite(node.text()).filter(|_| node.is_named()) {
            ideas.replace(26, node, other);
        }
        if node.is_named() && !node.is_number() {
            bound(ideas, node);
        }
        if node.field() == Some("condition") || node.is_function() || node.parent().is_none() {
            every_comparison(ideas, node);
        }
    }
}

fn is_operator(node: Node) -> bool {
    let is_unary = node
        .parent()
        .is_some_and(|it| it.kind().contains("unary") || it.kind() == "pointer_expression");
    matches!(node.field(), Some("operator" | "operators")) && !is_unary
        || matches!(node.kind(), "++" | "--" | "=" | ".." | "..=")
}

fn opposite(word: &str) -> Option<&'static str> {
    let pairs = [("true", "false"), ("True", "False"), ("min", "max"), ("floor", "ceil")];
    pairs.into_iter().find_map(|(a, b)| (word == a).then_some(b).or((word == b).then_some(a)))
}

fn operator(ideas: &mut Ideas, node: Node) {
    let Some(whole) = node.parent() else { return };
    let others =
        OPERATORS.iter().filter(|(own, _)| *own == node.text()).flat_map(|(_, others)| *others);
    others.for_each(|&(other, cost)| ideas.replace(cost, node, other));
    let (left, right) = (whole.parts().next(), whole.parts().last());
    let (Some(left), Some(right)) = (left, right) else { return };
    let mut holders = whole.ancestors().take_while(|it| !it.is_step());
    match node.text() {
        "=" if holders.any(|it| it.field() == Some("condition")) => ideas.replace(8, node, "=="),
        "=" if whole.kind().starts_with("assignment") => ideas.replace(38, node, "+="),
        ".." => ideas.replace(10, node, "..="),
        "..=" => ideas.replace(10, node, ".."),
        "/" if ideas.is_python() => ideas.replace(12, node, "//"),
        "/" if ideas.is_c_family() => ideas.replace(20, left, format!("(double) {}", left.text())),
        "*" if ideas.is_c_family() => ideas.replace(30, left, format!("1LL * {}", left.text())),
        "&&" | "||" | "and" | "or" => {
            ideas.replace(48, whole, left.text());
            ideas.replace(48, whole, right.text());
        }
        "<" | ">" | "<=" | ">="
            if left.kind() == "binary_expression" && left.parts().count() == 2 =>
        {
            let is_chain = left.child("operator").is_some_and(|it| toggled(it).is_some());
            let middle = left.child("right").filter(|_| is_chain);
            ideas.add(
                8,
                middle.map(|it| Splice::insert(it.bytes().end, format!(" && {}", it.text()))),
            );
        }
        _ => {}
    }
    let is_arithmetic =
        |it: Node| it.child("operator").is_some_and(|it| matches!(it.text(), "+" | "-"));
    if is_arithmetic(whole) && matches!(node.text(), "+" | "-") {
        if right.is_number() {
            ideas.replace(20, whole, left.text());
        }
        // `a + b / 2` for `(a + b) / 2`.
        if let Some(first) = right.child("left").filter(|_| right.kind() == whole.kind()) {
            let (open, close) = (left.bytes().start, first.bytes().end);
            ideas.add(24, [Splice::insert(open, "("), Splice::insert(close, ")")]);
        }
    }
    if node.text() == "%" && ideas.tree.language != Language::Rust && !ideas.is_python() {
        let name = if ideas.is_c_family() { "abs" } else { "Math.abs" };
        ideas.replace(40, whole, format!("{name}({})", whole.text()));
    }
}

fn toggled(operator: Node) -> Option<&'static str> {
    let pairs = [("<", "<="), (">", ">="), ("<=", "<"), (">=", ">")];
    pairs.into_iter().find(|(own, _)| *own == operator.text()).map(|(_, other)| other)
}

/// Whoever forgets ties forgets them in every comparison.
fn every_comparison(ideas: &mut Ideas, holder: Node) {
    let operators: Vec<_> = holder.descendants().filter(|&node| is_operator(node)).collect();
    for is_strict in [true, false] {
        let alike = operators.iter().filter(|it| (it.text().len() == 1) == is_strict);
        let splices: Vec<_> =
            alike.filter_map(|&it| Some(Splice::new(it.bytes(), toggled(it)?))).collect();
        if splices.len() > 1 {
            ideas.add(if holder.field() == Some("condition") { 12 } else { 14 }, splices);
        }
    }
    for (own, other) in [("&&", "||"), ("||", "&&"), ("and", "or"), ("or", "and"), ("=", "==")] {
        let alike =
            operators.iter().filter(|it| it.text() == own && holder.field() == Some("condition"));
        ideas.add(27, alike.map(|it| Splice::new(it.bytes(), other)));
    }
}

fn constant(ideas: &mut Ideas, node: Node, borrowed: &BTreeSet<&str>) {
    let is_size = node.kind() == "preproc_arg"
        || node.ancestors().take(2).any(|it| it.kind() == "array_declarator");
    let text = node.text().trim();
    let start = node.bytes().start + node.text().find(text).unwrap_or(0);
    let mut put =
        |cost, new: String| ideas.add(cost, [Splice::new(start..start + text.len(), new)]);
    if let Ok(value) = text.parse::<i32>().map(i64::from) {
        if is_size {
            put(18, (value * 10).to_string());
            put(36, (value * 1000).to_string());
        }
        put(20, (value + 1).to_string());
        put(if value == 0 { 34 } else { 20 }, (value - 1).to_string());
        put(44, "0".to_owned());
    }
    let is_alike = |other: &&&str| other.starts_with('\'') == text.starts_with('\'');
    for other in borrowed.iter().filter(is_alike).filter(|_| !is_size).take(12) {
        put(46, (*other).to_owned());
    }
}

/// One more or one less, where a count or an index stands.
fn bound(ideas: &mut Ideas, node: Node) {
    let Some(parent) = node.parent() else { return };
    let is_last = parent.parts().last().is_some_and(|last| last.bytes() == node.bytes());
    let is_in_range = parent
        .parent()
        .and_then(|call| call.child("function"))
        .is_some_and(|it| it.text() == "range");
    let is_loop_bound =
        is_last && parent.field() == Some("condition") && parent.child("operator").is_some();
    let is_index = is_last
        && matches!(
            parent.kind(),
            "subscript_expression"
                | "subscript"
                | "index_expression"
                | "array_access"
                | "subscript_argument_list"
        );
    let is_printed =
        parent.kind() == "argument_list" && ideas.variable(node).is_some_and(|it| !it.is_indirect);
    let is_start = matches!(node.field(), Some("value" | "right"))
        && parent.ancestors().take(2).chain([parent]).any(|it| it.field() == Some("initializer"));
    let cost = match () {
        _ if node.kind() == "subscript_argument_list" || node.is_comment() => return,
        _ if is_in_range && parent.kind() == "argument_list" => 12,
        _ if is_loop_bound || is_start || parent.kind() == "range_expression" => 24,
        _ if is_index => 30,
        _ if is_printed => 58,
        _ => return,
    };
    for change in [" + 1", " - 1"] {
        ideas.add(cost, [Splice::insert(node.bytes().end, change)]);
    }
}
