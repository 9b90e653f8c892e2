//! Operands and arguments that are in the wrong order, and `^` for a power.

use super::Changes;
use super::EditKind::*;
use crate::syntax::{Node, Splice};
use std::iter::successors;

/// The pairs of a longer list are too many to try, so there only neighbours change places.
const MOST_ARGUMENTS: usize = 4;
/// For each argument between the two that change places.
const DOUBT_OF_DISTANCE: i32 = 8;

pub fn suggest(changes: &mut Changes) {
    powers(changes);
    for node in changes.nodes() {
        if matches!(node.kind(), "argument_list" | "arguments" | "token_tree") {
            arguments(changes, node);
        }
        let Some((left, operator, right)) = sides(node) else { continue };
        match operator.text() {
            "-" | "/" | "%" | "//" => changes.add(OperandsSwapped, swapped(left, right)),
            "&&" | "and" => mirror(changes, node, operator),
            _ => {}
        }
    }
}

fn sides(node: Node) -> Option<(Node, Node, Node)> {
    Some((node.child("left")?, node.child("operator")?, node.child("right")?))
}

pub fn swapped(a: Node, b: Node) -> [Splice; 2] {
    [Splice::new(a.bytes(), b.text()), Splice::new(b.bytes(), a.text())]
}

fn arguments(changes: &mut Changes, list: Node) {
    // A macro's arguments are bare tokens, so they are told apart by their commas.
    let inside = Vec::from_iter(list.children().filter(|it| !it.is_comment()));
    let [_, inside @ .., _] = &inside[..] else { return };
    let is_format =
        |tokens: &[Node]| tokens[0].is_literal() && tokens[0].text().contains(['%', '{']);
    let each = inside.split(|it| it.text() == ",").filter(|it| !it.is_empty() && !is_format(it));
    let all = Vec::from_iter(each.map(|it| it[0].bytes().start..it[it.len() - 1].bytes().end));
    let (text, reach) = (changes.tree.text, if all.len() > MOST_ARGUMENTS { 1 } else { all.len() });
    for (index, a) in all.iter().enumerate() {
        for (between, b) in (0..).zip(all[index + 1..].iter().take(reach)) {
            let moved = [(a, b), (b, a)].map(|(to, it)| Splice::new(to.clone(), &text[it.clone()]));
            changes.add(ArgumentsSwapped + DOUBT_OF_DISTANCE * between, moved);
        }
    }
    // `beats(x1, y1, x2, y2)` for `beats(x2, y2, x1, y1)`.
    if let [a, b, c, d] = &all[..] {
        let halves = [a.start..b.end, c.start..d.end];
        let moved = [0, 1].map(|to| Splice::new(halves[to].clone(), &text[halves[1 - to].clone()]));
        changes.add(ArgumentsSwapped, moved);
    }
}

/// `a <= b && b <= c` with each comparison turned round, in its place or as an alternative.
fn mirror(changes: &mut Changes, whole: Node, and: Node) {
    let turned = |token: Node| {
        let pairs = [("<", ">"), (">", "<"), ("<=", ">="), (">=", "<=")];
        let (_, other) = pairs.into_iter().find(|(own, _)| *own == token.text())?;
        let start = token.bytes().start - whole.bytes().start;
        Some(Splice::new(start..start + token.text().len(), other))
    };
    let splices = Vec::from_iter(whole.tokens().filter_map(turned));
    if splices.len() == 2 {
        let mirrored = crate::syntax::spliced(whole.text(), &splices);
        let or = if and.text() == "and" { "or" } else { "||" };
        changes.replace(Mirrored, whole, format!("({}) {or} ({mirrored})", whole.text()));
        changes.replace(Mirrored, whole, mirrored);
    }
}

/// `^` binds loosely, so `a^2 + b^2` has the tree of `a ^ (2 + b) ^ 2`. The writer meant the
/// operands that touch it.
pub fn powers(changes: &mut Changes) {
    let Some(power) = changes.notation.power else { return };
    let mut all = Vec::new();
    for (left, operator, right) in changes.nodes().filter_map(sides) {
        if operator.text() != "^" {
            continue;
        }
        let base = successors(Some(left), |&it| Some(sides(it)?.2)).last().unwrap_or(left);
        let exponent = successors(Some(right), |&it| Some(sides(it)?.0)).last().unwrap_or(right);
        // A product keeps the type of its factors, which a library's function may not.
        let text = match exponent.text().parse() {
            Ok(count @ 2..=3) => format!("({})", vec![base.text(); count].join(" * ")),
            _ => power(base.text(), exponent.text()),
        };
        all.push(Splice::new(base.bytes().start..exponent.bytes().end, text));
    }
    changes.add(Power, all.clone());
    all.into_iter().for_each(|one| changes.add(Power + 1, [one]));
}
