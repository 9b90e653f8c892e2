//! Statements that are too many, missing or in the wrong place.

use super::ideas::Ideas;
use crate::syntax::{Node, Splice};
use seedjudge_core::model::Language;

pub fn suggest(ideas: &mut Ideas) {
    let mut prompts = Vec::new();
    for node in ideas.nodes() {
        if node.is_simple_step() {
            simple_step(ideas, node);
            prompts.extend(is_before_reading(node).then(|| ideas.removal(node)));
        }
        if node.is_if() || node.kind() == "elif_clause" {
            branch(ideas, node);
        }
        if node.is_loop() {
            repetition(ideas, node);
        }
        if ideas.is_c_family() && node.is_function() {
            releases(ideas, node);
        }
        if node.kind() == "case_statement" {
            let last =
                node.parts().last().filter(|last| last.is_step() && !last.has_token("break"));
            ideas.add(14, last.and_then(|last| ideas.after(last, "break;")));
        }
    }
    ideas.add(16, prompts);
}

fn next_sibling(node: Node) -> Option<Node> {
    node.parent()?.parts().find(|sibling| sibling.bytes().start >= node.bytes().end)
}

fn is_before_reading(step: Node) -> bool {
    let reads =
        |next: Node| ["scanf", "cin", "fgets", "read_line"].iter().any(|it| next.has_token(it));
    step.is_printing()
        && next_sibling(step).is_some_and(|next| next.is_simple_step() && reads(next))
}

/// Memory that a function takes, and never gives back.
fn releases(ideas: &mut Ideas, function: Node) {
    let Some(last) = function.child("body").and_then(|body| body.parts().last()) else { return };
    let names = function.descendants().filter(|it| it.kind() == "identifier");
    for name in names {
        let setting =
            name.ancestors().take(2).find_map(|it| it.child("value").or(it.child("right")));
        let Some(value) = setting.filter(|value| name.bytes().end <= value.bytes().start) else {
            continue;
        };
        let release = match () {
            _ if value.has_token("new") && value.has_token("[") => {
                format!("delete[] {};", name.text())
            }
            _ if value.has_token("new") => format!("delete {};", name.text()),
            _ if ["malloc", "calloc", "strdup"].iter().any(|it| value.has_token(it)) => {
                format!("free({});", name.text())
            }
            _ => continue,
        };
        ideas.add(
            24,
            match last.kind() {
                "return_statement" => ideas.before(last, &release),
                _ => ideas.after(last, &release),
            },
        );
    }
}

fn simple_step(ideas: &mut Ideas, step: Node) {
    if step.text() == ";" {
        let is_body = matches!(step.field(), Some("body" | "consequence"));
        return ideas.add(6, is_body.then(|| Splice::new(step.bytes(), "")));
    }
    ideas.add(if step.is_printing() { 15 } else { 25 }, [ideas.removal(step)]);
    if step.text().starts_with("return")
        && step.enclosing_function().and_then(Node::function_name) == Some("main")
    {
        ideas.add(12, step.parts().next().map(|status| Splice::new(status.bytes(), "0")));
    }
    for (own, other) in [("break", "continue"), ("continue", "break")] {
        if step.text().starts_with(own) {
            ideas.replace(30, step, step.text().replacen(own, other, 1));
        }
    }
    let Some(next) = next_sibling(step).filter(|it| it.is_step() && it.field().is_none()) else {
        return;
    };
    if next.is_simple_step() || next.line() == next.last_line() {
        ideas.add(
            44,
            [Splice::new(step.bytes(), next.text()), Splice::new(next.bytes(), step.text())],
        );
    }
    // A total that is set before a loop, and should start anew in each round.
    if let Some(first) =
        next.child("body").and_then(|body| body.parts().next()).filter(|_| next.is_loop())
    {
        ideas.add(40, ideas.before(first, step.text()));
    }
}

fn branch(ideas: &mut Ideas, node: Node) {
    let (Some(keyword), Some(condition)) = (node.children().next(), node.child("condition")) else {
        return;
    };
    let step = if node.is_step() { node } else { node.parent().unwrap_or(node) };
    let has_else = node.child("alternative").is_some();
    let is_chained = keyword.text() == "elif" || node.text_before().trim_end().ends_with("else");
    let chained = if ideas.is_python() { "elif" } else { "else if" };
    if is_chained && !has_else {
        let start = keyword.bytes().start;
        ideas.add(
            21,
            [match keyword.text() {
                "elif" => Splice::new(start..condition.bytes().end, "else"),
                _ => Splice::new(node.text_before().trim_end().len()..condition.bytes().end, ""),
            }],
        );
    }
    // Each `if` in a row becomes part of one chain.
    let following = std::iter::successors(Some(step), |&it| {
        next_sibling(it).filter(|next| next.text().starts_with("if") && !it.has_token("else"))
    });
    let joins: Vec<_> = following
        .skip(1)
        .take(3)
        .map(|it| Splice::new(it.bytes().start..it.bytes().start + 2, chained))
        .collect();
    ideas.add(22, joins.first().cloned());
    ideas.add(23, joins);
    if !is_chained && !has_else && !node.descendants().skip(1).any(Node::is_loop) {
        ideas.replace(50, keyword, "while");
    }
    if is_chained && !ideas.is_python() {
        let end = node.text_before().trim_end().len();
        ideas.add(46, [Splice::new(end - "else".len()..keyword.bytes().start, "")]);
    }
    braces(ideas, step, node.child("consequence").filter(|_| !has_else));
}

/// The next statement is indented as if it were part of a body that has no braces.
fn braces(ideas: &mut Ideas, whole: Node, body: Option<Node>) {
    let (Some(body), Some(next)) = (body.filter(|it| it.is_simple_step()), next_sibling(whole))
    else {
        return;
    };
    if next.is_step() && (next.indent() == body.indent() || next.line() == body.line()) {
        ideas.add(
            14,
            [Splice::insert(body.bytes().start, "{ "), Splice::insert(next.bytes().end, " }")],
        );
    }
}

fn repetition(ideas: &mut Ideas, node: Node) {
    let step = if node.is_step() { node } else { node.parent().unwrap_or(node) };
    braces(ideas, step, node.child("body"));
    let Some(body) = node.child("body").filter(|body| body.is_block()) else { return };
    let Some(last) = body.parts().last() else { return };
    if let Some(moved) = ideas.after(step, last.text()).filter(|_| last.is_simple_step()) {
        ideas.add(28, [ideas.removal(last), moved]);
    }
    if let Some(next) = next_sibling(step).filter(|next| next.is_simple_step())
        && let Some(moved) = ideas.after(last, next.text())
    {
        ideas.add(42, [moved, ideas.removal(next)]);
    }
    let Some(condition) = node.child("condition").filter(|_| !node.kind().starts_with("for"))
    else {
        return;
    };
    let counters =
        condition.tokens().filter(|&it| ideas.variable(it).is_some_and(|it| !it.is_indirect));
    for counter in Vec::from_iter(counters.map(Node::text)) {
        let steps = match ideas.tree.language {
            Language::Python => [" += 1", " -= 1", " //= 10"],
            Language::Rust => [" += 1", " -= 1", " /= 10"],
            _ => ["++", "--", " /= 10"],
        };
        for (cost, change) in (33..).zip(steps) {
            ideas.add(cost, ideas.after(last, &ideas.statement(&format!("{counter}{change}"))));
        }
    }
    if ideas.is_c_family() {
        let mut calls = condition
            .parts()
            .filter(|it| it.child("function").is_some_and(|it| it.text() == "scanf"));
        ideas.add(5, calls.next().map(|call| Splice::insert(call.bytes().end, " > 0")));
    }
    // Round once even for 0, as when printing a number's digits.
    if node.kind() == "while_statement" && !ideas.is_python() {
        let (head, tail) =
            (node.bytes().start..condition.bytes().end, format!(" while {};", condition.text()));
        ideas.add(25, [Splice::new(head, "do"), Splice::insert(body.bytes().end, tail)]);
    }
}
