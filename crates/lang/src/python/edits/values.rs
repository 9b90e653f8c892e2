//! Names, tests, calls and lists, as beginners get them wrong.

use crate::fix::Changes;
use crate::fix::EditKind::*;
use crate::syntax::{Node, Splice};

/// A word, and what may have been meant.
#[rustfmt::skip]
const WORDS: [(&str, &[&str]); 23] = [
    ("append", &["extend", "add"]), ("extend", &["append"]), ("add", &["append"]),
    ("pop", &["remove"]), ("remove", &["pop"]), ("sort", &["reverse"]), ("reverse", &["sort"]),
    ("upper", &["lower"]), ("lower", &["upper"]), ("index", &["find", "count"]),
    ("keys", &["values", "items"]), ("values", &["keys", "items"]), ("any", &["all"]),
    ("all", &["any"]), ("sum", &["len"]), ("len", &["sum"]), ("round", &["int"]),
    ("list", &["tuple"]), ("tuple", &["list"]), ("is", &["=="]), ("is not", &["!="]),
    ("in", &["not in"]), ("not in", &["in"]),
];
/// These change their list and return nothing.
const IN_PLACE: [&str; 6] = ["append", "extend", "insert", "remove", "reverse", "sort"];
const EMPTY: [&str; 6] = ["[]", "()", "{}", "\"\"", "''", "None"];

pub fn suggest(changes: &mut Changes, node: Node) {
    if matches!(node.field(), Some("attribute" | "function" | "operator" | "operators")) {
        for &other in WORDS.iter().filter(|(own, _)| *own == node.text()).flat_map(|it| it.1) {
            changes.replace(WrongWord, node, other);
        }
    }
    match node.kind() {
        "identifier" => name(changes, node),
        "boolean_operator" => either(changes, node),
        "comparison_operator" => comparison(changes, node),
        "call" => call(changes, node),
        "not_operator" => {
            let operand = node.child("argument");
            changes.add(WrongNegation, operand.map(|it| Splice::new(node.bytes(), it.text())));
        }
        "list" | "tuple" if node.parts().count() <= 1 => {
            let item = node.parts().next().map_or("", Node::text);
            let other = match (node.kind(), item) {
                ("list", "") => "()".to_owned(),
                ("list", _) => format!("({item},)"),
                _ => format!("[{item}]"),
            };
            changes.replace(WrongType, node, other);
        }
        _ => {}
    }
    if node.field() == Some("condition") && matches!(node.kind(), "call" | "identifier") {
        changes.replace(WrongNegation, node, format!("not {}", node.text()));
    }
    if node.field() == Some("right")
        && node.parent().is_some_and(|it| it.kind() == "augmented_assignment")
        && !node.is_number()
    {
        changes.replace(WrongType, node, format!("[{}]", node.text()));
        changes.replace(WrongType, node, format!("({},)", node.text()));
    }
}

pub fn visible_at<'t>(changes: &Changes<'t>, node: Node) -> Vec<&'t str> {
    let visible = changes.variables.iter().filter(|it| it.is_visible_at(node));
    visible.map(|it| it.name.text()).collect()
}

fn name(changes: &mut Changes, node: Node) {
    if matches!(node.field(), Some("attribute" | "function" | "name" | "object"))
        && changes.variable(node).is_none()
    {
        return;
    }
    let scope = node.enclosing_function().unwrap_or(changes.tree.root());
    let uses: Vec<_> = scope.tokens().filter(|it| it.text() == node.text()).collect();
    let everywhere = |new: &str| Vec::from_iter(uses.iter().map(|it| Splice::new(it.bytes(), new)));
    if let Some(word) =
        ["True", "False", "None"].iter().find(|it| it.eq_ignore_ascii_case(node.text()))
    {
        return changes.add(UnknownName, everywhere(word));
    }
    // In `total = total + 1`, the line that first sets it needs it already.
    let is_unset = changes.variable(node).is_none_or(|it| {
        it.name.bytes() != node.bytes()
            && it.name.parent().is_some_and(|set| {
                set.kind() == "assignment" && set.bytes().contains(&node.bytes().start)
            })
    });
    if is_unset && !node.ancestors().any(Node::is_import) {
        for other in visible_at(changes, node) {
            changes.add(UnknownName, everywhere(other));
        }
    }
    let holder = node.parent().filter(|it| matches!(it.kind(), "for_statement" | "assignment"));
    if node.field() == Some("right") && holder.is_some() {
        changes.replace(NoCopy, node, format!("{}[:]", node.text()));
    }
}

fn swapped(first: Node, second: Node) -> [Splice; 2] {
    [Splice::new(first.bytes(), second.text()), Splice::new(second.bytes(), first.text())]
}

fn either(changes: &mut Changes, node: Node) {
    let (Some(left), Some(right)) = (node.child("left"), node.child("right")) else { return };
    changes.add(TestsTooLate, swapped(left, right));
    if left.kind() == "comparison_operator"
        && right.kind() != left.kind()
        && let Some(last) = left.parts().last()
    {
        let start = &left.text()[..last.bytes().start - left.bytes().start];
        changes.replace(NarrowTest, right, format!("{start}{}", right.text()));
    }
}

fn comparison(changes: &mut Changes, node: Node) {
    let parts: Vec<_> = node.parts().collect();
    let operator = node.child("operators").map_or("", Node::text);
    if let Some(step) = node.parent().filter(|it| it.kind() == "expression_statement") {
        changes.replace(ComparesForAssigning, step, step.text().replacen("==", "=", 1));
    }
    match parts[..] {
        [left, right] if EMPTY.contains(&right.text()) => {
            let negation = if matches!(operator, "==" | "is") { "not " } else { "" };
            changes.replace(NarrowTest, node, format!("{negation}{}", left.text()));
        }
        [first, middle, last] => {
            let halves =
                [first.bytes().start..middle.bytes().start, middle.bytes().end..last.bytes().end];
            halves.into_iter().for_each(|half| changes.add(WrongWord, [Splice::new(half, "")]));
        }
        _ => {}
    }
}

fn call(changes: &mut Changes, node: Node) {
    let (Some(function), Some(list)) = (node.child("function"), node.child("arguments")) else {
        return;
    };
    let arguments: Vec<_> = list.parts().collect();
    let (called, object) =
        (function.child("attribute").unwrap_or(function).text(), function.child("object"));
    if matches!(called, "sort" | "sorted") && !list.has_token("reverse") {
        let option = if arguments.is_empty() { "reverse=True" } else { ", reverse=True" };
        changes.add(WrongOrder, [Splice::insert(list.bytes().end - 1, option)]);
    }
    let Some(holder) = node.parent() else { return };
    let subject = object.or(arguments.first().copied()).filter(|it| it.kind() == "identifier");
    let Some(subject) = subject.map(Node::text) else { return };
    match (holder.kind(), IN_PLACE.contains(&called)) {
        ("expression_statement", false) if called != "print" => {
            changes.replace(ResultMislaid, node, format!("{subject} = {}", node.text()));
        }
        ("assignment", true) => changes.replace(ResultMislaid, holder, node.text()),
        ("return_statement", true) => {
            let returned = changes.after(holder, &format!("return {subject}"));
            changes.add(
                ResultMislaid,
                [Splice::new(holder.bytes(), node.text())].into_iter().chain(returned),
            );
        }
        _ => {}
    }
    if called == "sort" && holder.kind() != "expression_statement" {
        let options =
            if arguments.is_empty() { ")".to_owned() } else { format!(", {}", &list.text()[1..]) };
        changes.replace(ResultMislaid, node, format!("sorted({subject}{options}"));
    }
}

/// The last statement of a block moves out of it, or the one after the block moves in.
pub fn indentation(changes: &mut Changes, step: Node) {
    let (Some(indent), Some(block)) = (step.indent(), step.parent()) else { return };
    if !step.is_simple_step() {
        return;
    }
    let blanks = step.bytes().start - indent.len()..step.bytes().start;
    let previous = block.parts().take_while(|it| it.bytes().start < step.bytes().start).last();
    let inner = previous.and_then(|it| it.tokens().last()).into_iter().flat_map(Node::ancestors);
    let inner = inner.take_while(|it| it.bytes().end <= step.bytes().start);
    let outer =
        step.ancestors().take_while(|it| !it.is_function() && it.last_line() == step.last_line());
    let holders = inner.chain(outer.filter(|_| previous.is_some())).filter(|it| it.is_step());
    for other in holders.filter_map(Node::indent) {
        changes.add(WrongIndentation, [Splice::new(blanks.clone(), other)]);
    }
}
