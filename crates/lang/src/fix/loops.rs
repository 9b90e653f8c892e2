//! What a loop should do in each round, or only once.

use super::Changes;
use super::EditKind::*;
use crate::syntax::{Node, Splice};

pub fn suggest(changes: &mut Changes) {
    for node in changes.nodes().filter(|it| it.is_loop()) {
        let Some(body) = node.child("body") else { continue };
        let step = if node.is_step() { node } else { node.parent().unwrap_or(node) };
        resets(changes, step, body);
        hoist(changes, step, body);
        counting(changes, node, body);
        separator(changes, node, body);
    }
}

/// What sets the variable `name` here: an assignment, `++` or a declaration with a value.
fn setting(name: Node) -> Option<Node> {
    let parent = name.parent()?;
    let is_first = parent.parts().next()?.bytes() == name.bytes();
    let is_target = is_first || matches!(name.field(), Some("pattern"));
    let sets = |mark: Node| match mark.text() {
        "==" | "!=" | "<=" | ">=" => false,
        text => !mark.is_named() && (text.ends_with('=') || matches!(text, "++" | "--")),
    };
    (is_target && parent.children().any(sets)).then_some(parent)
}

/// A variable that the loop changes gets back the value that it had before the loop.
fn resets(changes: &mut Changes, step: Node, body: Node) {
    let mut seen = Vec::new();
    for name in body.tokens().filter(|&it| setting(it).is_some()) {
        let Some(variable) = changes.variable(name).filter(|it| !it.is_indirect) else { continue };
        if variable.name.bytes().start > step.bytes().start || seen.contains(&name.text()) {
            continue;
        }
        seen.push(name.text());
        let earlier = changes.nodes().take_while(|it| it.bytes().start < body.bytes().start);
        let settings = earlier.filter(|&it| variable.is_named_by(it)).filter_map(setting);
        let plain = settings.filter(|it| it.children().any(|mark| mark.text() == "="));
        let value = plain.filter_map(|it| it.parts().last()).last().map_or("0", Node::text);
        let reset = format!("{} = {value}{}", name.text(), changes.notation.statement_end);
        // One that no inner loop changes is most likely the loop's own counter or total.
        let is_inner = |it: &Node| it.is_loop() && it.bytes().start >= body.bytes().start;
        let doubt = if name.ancestors().any(|it| is_inner(&it)) { 0 } else { Reset.cost() };
        if body.is_block() {
            // C89 wants the declarations first.
            let first = body.parts().find(|it| !it.is_declaration());
            changes.add(Reset + doubt, first.and_then(|it| changes.before(it, &reset)));
        }
        // An earlier loop has used it up.
        let has_set =
            |it: Node| it.tokens().any(|it| variable.is_named_by(it) && setting(it).is_some());
        let mut before = changes.nodes().filter(|it| it.bytes().end <= step.bytes().start);
        if before.any(|it| it.is_loop() && has_set(it)) {
            changes.add(Reset + 1, changes.before(step, &reset));
        }
    }
}

/// A statement or a declaration that sets a constant moves to before the loop.
fn hoist(changes: &mut Changes, step: Node, body: Node) {
    for part in body.parts().filter(|it| it.is_simple_step() || it.is_declaration()) {
        let sets_constant = |it: Node| {
            let is_plain = it.children().any(|mark| mark.text() == "=");
            is_plain && it.parts().last().is_some_and(|it| it.is_number() || it.text() == "[]")
        };
        if body.is_block()
            && part.descendants().any(sets_constant)
            && let Some(moved) = changes.before(step, part.text())
        {
            changes.add(Hoisted, [moved, changes.removal(part)]);
        }
    }
}

/// A step for a variable of the condition: one more, or another in the place of its own.
fn counting(changes: &mut Changes, node: Node, body: Node) {
    let (Some(condition), Some(last)) = (node.child("condition"), body.parts().last()) else {
        return;
    };
    if node.text().starts_with("for") || !body.is_block() {
        return;
    }
    let counters = Vec::from_iter(condition.tokens().filter(|&it| changes.is_scalar(it)));
    let is_set = |counter: &Node| {
        node.tokens().any(|it| it.text() == counter.text() && setting(it).is_some())
    };
    let is_stuck = !counters.iter().any(is_set);
    let (steps, end) = (changes.notation.counting_steps, changes.notation.statement_end);
    for (position, counter) in counters.iter().enumerate() {
        let sets_it = |it: Node| it.text() == counter.text() && setting(it).is_some();
        let own = body.parts().filter(|it| it.is_simple_step() && it.tokens().any(sets_it)).last();
        for (rank, step) in (0..).zip(steps) {
            let statement = format!("{}{step}{end}", counter.text());
            let is_likeliest = is_stuck && position == 0 && rank == 0;
            let kind = if is_likeliest { MissingStep } else { OtherStep };
            changes.add(kind + rank, changes.after(last, &statement));
            changes.add(OtherStep + rank, own.map(|it| Splice::new(it.bytes(), statement)));
        }
    }
}

/// Each round but the first starts with a blank, and none ends with one.
fn separator(changes: &mut Changes, node: Node, body: Node) {
    let start = node.child("initializer").or(node.child("init"));
    let counter = start.and_then(|it| it.tokens().find(|&it| setting(it).is_some()));
    let Some((counter, first)) = counter.and_then(|it| Some((it, setting(it)?.parts().last()?)))
    else {
        return;
    };
    let printing = Vec::from_iter(body.descendants().filter(|it| it.is_printing()));
    let Some(blank) = crate::of(node.language()).print_statement(changes.tree, "\" \"") else {
        return;
    };
    if printing.is_empty() || body.descendants().any(Node::is_loop) {
        return;
    }
    let guarded = format!("if ({} != {}) {blank}", counter.text(), first.text());
    let mut splices = if body.is_block() {
        let first = body.parts().find(|it| !it.is_declaration());
        Vec::from_iter(first.and_then(|it| changes.before(it, &guarded)))
    } else {
        let open = Splice::insert(body.bytes().start, format!("{{ {guarded} "));
        vec![open, Splice::insert(body.bytes().end, " }")]
    };
    let tokens = printing.iter().flat_map(|it| it.tokens());
    let ends = tokens.filter(|it| it.text().ends_with(" \"")).map(|it| it.bytes().end);
    splices.extend(ends.map(|end| Splice::new(end - " \"".len()..end, "\"")));
    changes.add(Separator, splices);
}
