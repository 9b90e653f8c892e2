//! Local variables that some path may read before it sets them.

use crate::syntax::{Node, Tree};

/// Deeper code is taken to be sound.
const DEEPEST: usize = 100;

/// Each one's name, where it is declared. A suspicion only: the path may never be taken.
pub fn suspects<'t>(tree: &'t Tree<'t>) -> impl Iterator<Item = Node<'t>> {
    let declarations = tree.root().descendants().filter(|node| {
        node.kind() == "declaration"
            && node.parent().is_some_and(Node::is_block)
            && node
                .child("type")
                .is_some_and(|it| matches!(it.kind(), "primitive_type" | "sized_type_specifier"))
            && node.children().all(|it| it.kind() != "storage_class_specifier")
    });
    declarations.flat_map(|declaration| {
        let names = declaration
            .children()
            .filter(|it| it.field() == Some("declarator") && it.kind() == "identifier");
        names.filter(move |name| {
            let later = declaration.parent().into_iter().flat_map(Node::parts);
            let later = later.filter(|step| step.bytes().start >= declaration.bytes().end);
            in_order(later, name.text(), 0) == Flow::Reads
        })
    })
}

/// What a piece of code does with a variable that has no value yet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// On every path that goes on.
    Sets,
    Reads,
    Neither,
}

fn in_order<'t>(nodes: impl Iterator<Item = Node<'t>>, name: &str, depth: usize) -> Flow {
    nodes
        .map(|node| flow(node, name, depth + 1))
        .find(|&it| it != Flow::Neither)
        .unwrap_or(Flow::Neither)
}

fn flow(node: Node, name: &str, depth: usize) -> Flow {
    let of = |field| in_order(node.child(field).into_iter(), name, depth);
    match node.kind() {
        _ if depth > DEEPEST => Flow::Sets,
        "identifier" if node.text() != name => Flow::Neither,
        "identifier" if is_given_a_value(node) => Flow::Sets,
        "identifier" => Flow::Reads,
        "assignment_expression" => {
            in_order(node.child("right").into_iter().chain(node.child("left")), name, depth)
        }
        "if_statement" => match (of("condition"), of("consequence"), of("alternative")) {
            (Flow::Neither, Flow::Reads, _) | (Flow::Neither, _, Flow::Reads) => Flow::Reads,
            (Flow::Neither, Flow::Sets, Flow::Sets) => Flow::Sets,
            (condition, ..) => condition,
        },
        "return_statement" if in_order(node.parts(), name, depth) != Flow::Reads => Flow::Sets,
        _ => in_order(node.parts(), name, depth),
    }
}

/// By `=`, through its address, by `>>`, or perhaps as a reference that a function of its own takes.
fn is_given_a_value(name: Node) -> bool {
    let Some(parent) = name.parent() else { return false };
    let operator = parent.child("operator").map(Node::text);
    let callee = parent.parent().and_then(|call| call.child("function")).map(Node::text);
    match parent.kind() {
        "assignment_expression" => name.field() == Some("left") && operator == Some("="),
        "pointer_expression" => operator == Some("&"),
        "binary_expression" => name.field() == Some("right") && operator == Some(">>"),
        "argument_list" => !callee.is_some_and(|it| it.contains("printf") || it.starts_with("put")),
        _ => name.field() == Some("declarator"),
    }
}
