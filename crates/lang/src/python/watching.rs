//! A copy of a program that logs the variables of one line.

use crate::syntax::{Node, Role, Splice, Tree, spliced};
use crate::trace::{Expressions, MOST_TIMES, Watch, can_be_marked, holds};

const SIMPLE: [&str; 5] = [
    "expression_statement",
    "return_statement",
    "assert_statement",
    "raise_statement",
    "delete_statement",
];
/// What an expression may be made of, for `watch.py` to work it out.
const READABLE: [&str; 7] = [
    "identifier",
    "subscript",
    "attribute",
    "integer",
    "binary_operator",
    "unary_operator",
    "string",
];

pub fn watch(tree: &Tree, line: usize) -> Option<Watch> {
    let statement = tree.root().descendants().find(|&it| is_watched_for(it, line))?;
    let head = head_of(statement);
    let is_meant = |it: &Node| {
        // At a loop's last test, an element in its body is past the end through no fault.
        it.line() == line && it.kind() != "subscript" || holds(head.unwrap_or(statement), *it)
    };
    let inner = inner_names(statement);
    let is_outer = |it: &Node| !it.tokens().any(|word| inner.contains(&word.text()));
    let named = statement.descendants().filter(is_meant).filter(|&it| is_readable(it));
    let named: Vec<_> = named.filter(is_outer).collect();
    let goes_on = statement.kind() == "expression_statement";
    let before = named.iter().copied().filter(|&it| assignment_to(it) != Some("assignment"));
    let after = named.iter().copied().filter(|&it| goes_on && is_changed(it));
    let expressions = Expressions::new(before.collect(), after.collect())?;

    let watch = loader(&expressions);
    let around = |node: Node, opening: String, closing: &str| {
        vec![Splice::insert(node.bytes().start, opening), Splice::insert(node.bytes().end, closing)]
    };
    let target = statement.child("left");
    let splices = match (head, target) {
        (Some(items), Some(target)) => [
            around(target, "(".into(), "), seedjudge_watch.round"),
            around(items, format!(" {watch}.rounds(("), "))"),
        ]
        .concat(),
        (Some(test), None) => {
            around(test, format!(" {watch}.test(seedjudge_watch.begin(), ("), "))")
        }
        _ if expressions.after.is_empty() => around(statement, format!("{watch}.begin(); "), ""),
        _ => around(
            statement,
            format!("seedjudge_time = {watch}.begin(); "),
            "; seedjudge_watch.end(seedjudge_time)",
        ),
    };
    let columns = expressions.columns(if target.is_some() { "loop" } else { "test" });
    Some(Watch { text: spliced(tree.text, &splices), columns })
}

/// An expression for the one `Watch`, which it makes at first. It takes no line of its own.
fn loader(expressions: &Expressions) -> String {
    let texts = |nodes: &[Node]| format!("{:?}", Vec::from_iter(nodes.iter().map(|it| it.text())));
    let (before, after) = (texts(&expressions.before), texts(&expressions.after));
    let code =
        format!("{}Watch({before}, {after}, {MOST_TIMES})", include_str!("inserted/watch.py"));
    let made = "__import__('builtins').__dict__.get('seedjudge_watch')";
    format!("({made} or exec({code:?}, {{}}) or seedjudge_watch)")
}

fn is_watched_for(node: Node, line: usize) -> bool {
    let last = match head_of(node) {
        Some(head) => head,
        None if SIMPLE.contains(&node.kind()) => node,
        None => return false,
    };
    (node.line()..=last.last_line()).contains(&line) && can_be_marked(node)
}

/// A condition, or what a `for` goes through.
fn head_of(statement: Node) -> Option<Node> {
    match statement.kind() {
        "if_statement" | "elif_clause" | "while_statement" => statement.child("condition"),
        "for_statement" if !statement.text().starts_with("async") => statement.child("right"),
        _ => None,
    }
}

/// Those of comprehensions and lambdas, which have no value outside them.
fn inner_names(statement: Node<'_>) -> Vec<&str> {
    let binders = statement.descendants().filter_map(|it| match it.is(Role::Comprehension) {
        true => it.child("left"),
        false => it.child("parameters").filter(|_| it.is(Role::Lambda)),
    });
    let names = binders.flat_map(Node::tokens).filter(|it| it.kind() == "identifier");
    names.map(Node::text).collect()
}

fn is_readable(node: Node) -> bool {
    let is_name_of_other = matches!(node.field(), Some("function" | "attribute" | "name"));
    let is_owner = node.field() == Some("object")
        && node.parent().is_some_and(|it| it.field() != Some("function"));
    let is_plain = |it: Node| {
        !it.is_named() || READABLE.contains(&it.kind()) || it.kind().starts_with("string_")
    };
    ["identifier", "subscript", "attribute"].contains(&node.kind())
        && !is_name_of_other
        && !is_owner
        && !node.ancestors().any(|it| it.kind() == "type")
        && node.descendants().all(is_plain)
}

/// The kind of the assignment that it is a target of.
fn assignment_to(node: Node) -> Option<&'static str> {
    let target = node.parent().filter(|it| it.kind().contains("pattern")).unwrap_or(node);
    let kind = target.parent()?.kind();
    (target.field() == Some("left") && kind.ends_with("assignment")).then_some(kind)
}

/// It is assigned to, or the statement is a call of its method, as in `seen.append(x)`.
fn is_changed(node: Node) -> bool {
    let kinds = node.ancestors().take(3).map(Node::kind);
    assignment_to(node).is_some() || kinds.eq(["attribute", "call", "expression_statement"])
}
