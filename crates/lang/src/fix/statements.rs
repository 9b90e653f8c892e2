//! Statements that are too many, missing or in the wrong place.

use super::EditKind::*;
use super::operands::swapped;
use super::{Changes, Notation, Topic};
use crate::syntax::{Node, Splice};

pub fn suggest(changes: &mut Changes) {
    let (mut prompts, else_if) = (Vec::new(), changes.notation.else_if);
    for node in changes.nodes() {
        if node.is_simple_step() {
            simple_step(changes, node);
            prompts.extend(is_prompt(&changes.notation, node).then(|| changes.removal(node)));
        }
        if node.is_if() || node.children().next().is_some_and(|it| it.kind() == else_if) {
            branch(changes, node);
        }
        if node.is_loop() {
            repetition(changes, node);
        }
        changes.ask_language(Topic::Statements, node);
    }
    changes.add(PromptsRemoved, prompts);
}

fn next_sibling(node: Node) -> Option<Node> {
    node.parent()?.parts().find(|sibling| sibling.bytes().start >= node.bytes().end)
}

fn is_prompt(notation: &Notation, step: Node) -> bool {
    let readers = || notation.value_readers.iter().chain(notation.line_readers);
    let reads = |next: Node| next.is_simple_step() && readers().any(|it| next.has_token(it));
    step.is_printing() && next_sibling(step).is_some_and(reads)
}

fn simple_step(changes: &mut Changes, step: Node) {
    if step.text() == ";" {
        let is_body = matches!(step.field(), Some("body" | "consequence"));
        return changes.add(EmptyBody, is_body.then(|| Splice::new(step.bytes(), "")));
    }
    changes.add(
        if step.is_printing() { PrintRemoved } else { StatementRemoved },
        [changes.removal(step)],
    );
    if step.text().starts_with("return") && step.enclosing_function().is_some_and(Node::is_main) {
        changes.add(ExitStatus, step.parts().next().map(|status| Splice::new(status.bytes(), "0")));
    }
    for (own, other) in [("break", "continue"), ("continue", "break")] {
        if step.text().starts_with(own) {
            changes.replace(OtherJump, step, step.text().replacen(own, other, 1));
        }
    }
    let Some(next) = next_sibling(step).filter(|it| it.is_step() && it.field().is_none()) else {
        return;
    };
    if next.is_simple_step() || next.line() == next.last_line() {
        changes.add(StatementsSwapped, swapped(step, next));
    }
}

fn branch(changes: &mut Changes, node: Node) {
    let (Some(keyword), Some(condition)) = (node.children().next(), node.child("condition")) else {
        return;
    };
    let step = if node.is_step() { node } else { node.parent().unwrap_or(node) };
    let has_else = node.child("alternative").is_some();
    let Notation { else_if, is_indented, .. } = changes.notation;
    let before = node.text_before().trim_end();
    let is_chained = keyword.text() == else_if || before.ends_with("else");
    if !has_else && keyword.text() == else_if {
        changes.put(PlainElse, keyword.bytes().start..condition.bytes().end, "else");
    } else if !has_else && is_chained {
        changes.put(PlainElse, before.len()..condition.bytes().end, "");
    }
    // Each `if` in a row becomes part of one chain.
    let following = std::iter::successors(Some(step), |&it| {
        next_sibling(it).filter(|next| next.text().starts_with("if") && !it.has_token("else"))
    });
    let join = |it: Node| Splice::new(it.bytes().start..it.bytes().start + "if".len(), else_if);
    let joins: Vec<_> = following.skip(1).take(3).map(join).collect();
    changes.add(Chained, joins.first().cloned());
    changes.add(Chained + 1, joins);
    if !is_chained && !has_else && !node.descendants().skip(1).any(Node::is_loop) {
        changes.replace(Repeated, keyword, "while");
    }
    if is_chained && !is_indented {
        changes.put(Unchained, before.len() - "else".len()..keyword.bytes().start, "");
    }
    if !has_else {
        braces(changes, step, node.child("consequence"));
    }
}

/// The next statement is indented as if it were part of a body that has no braces.
fn braces(changes: &mut Changes, whole: Node, body: Option<Node>) {
    let (Some(body), Some(next)) = (body.filter(|it| it.is_simple_step()), next_sibling(whole))
    else {
        return;
    };
    if next.is_step() && (next.indent() == body.indent() || next.line() == body.line()) {
        let (open, close) = (body.bytes().start, next.bytes().end);
        changes.add(Braces, [Splice::insert(open, "{ "), Splice::insert(close, " }")]);
    }
}

fn repetition(changes: &mut Changes, node: Node) {
    let step = if node.is_step() { node } else { node.parent().unwrap_or(node) };
    braces(changes, step, node.child("body"));
    let Some(body) = node.child("body").filter(|body| body.is_block()) else { return };
    let Some(last) = body.parts().last() else { return };
    if last.is_simple_step()
        && let Some(moved) = changes.after(step, last.text())
    {
        changes.add(MovedOutOfLoop, [changes.removal(last), moved]);
    }
    if let Some(next) = next_sibling(step).filter(|next| next.is_simple_step())
        && let Some(moved) = changes.after(last, next.text())
    {
        changes.add(MovedIntoLoop, [moved, changes.removal(next)]);
    }
    let Some(condition) = node.child("condition") else { return };
    // Round once even for 0, as when printing a number's digits.
    if node.kind() == "while_statement" && !changes.notation.is_indented {
        let (head, tail) =
            (node.bytes().start..condition.bytes().end, format!(" while {};", condition.text()));
        changes.add(RoundOnce, [Splice::new(head, "do"), Splice::insert(body.bytes().end, tail)]);
    }
}
