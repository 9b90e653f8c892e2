//! A program's variables.

use crate::syntax::{Node, Tree};

#[derive(Clone, Copy)]
pub struct Variable<'t> {
    /// Its name, where it is first declared or set.
    pub name: Node<'t>,
    /// Absent where the language needs none.
    pub kind: Option<Node<'t>>,
    /// It is an array or a pointer.
    pub is_indirect: bool,
    function: Option<Node<'t>>,
}

impl Variable<'_> {
    pub fn is_visible_at(&self, node: Node) -> bool {
        let at = node.bytes().start;
        self.name.bytes().start <= at && self.function.is_none_or(|it| it.bytes().contains(&at))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |it: &Self| (it.kind.map(Node::text), it.is_indirect);
        kind(self) == kind(other)
    }
}

pub fn declared_in<'t>(tree: &'t Tree<'t>) -> Vec<Variable<'t>> {
    let mut variables = Vec::<Variable>::new();
    for name in tree.root().descendants().filter(|&node| is_declared_here(node)) {
        let is_known = |it: &Variable| it.name.text() == name.text() && it.is_visible_at(name);
        if !variables.iter().any(is_known) {
            let mut holders = name.ancestors().take_while(|it| !it.is_block() && !it.is_function());
            let is_indirect = name.parent().is_some_and(|parent| {
                matches!(parent.kind(), "array_declarator" | "pointer_declarator")
            });
            let kind = holders.find_map(|holder| holder.child("type"));
            variables.push(Variable {
                name,
                kind,
                is_indirect,
                function: name.enclosing_function(),
            });
        }
    }
    variables
}

fn is_declared_here(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| node.kind() == "identifier") else { return false };
    match (node.field(), parent.kind()) {
        (_, "function_declarator") => false,
        (Some("declarator" | "pattern"), _) => true,
        (Some("left"), kind) => matches!(kind, "assignment" | "for_statement" | "for_in_clause"),
        (Some("name"), kind) => {
            matches!(kind, "variable_declarator" | "formal_parameter" | "enhanced_for_statement")
        }
        (_, kind) => matches!(
            kind,
            "parameters"
                | "typed_parameter"
                | "pattern_list"
                | "tuple_pattern"
                | "reference_declarator"
        ),
    }
}
