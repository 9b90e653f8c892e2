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
    let (language, notation) = (crate::of(tree.language), crate::of(tree.language).notation());
    for name in tree.root().descendants().filter(|node| node.kind() == "identifier") {
        let Some(parent) = name.parent() else { continue };
        let is_known = |it: &Variable| it.name.text() == name.text() && it.is_visible_at(name);
        if language.declares_variable(name, parent) && !variables.iter().any(is_known) {
            let mut holders = name.ancestors().take_while(|it| !it.is_block() && !it.is_function());
            let kind = holders.find_map(|holder| holder.child("type"));
            let is_indirect =
                [notation.array_declarator, notation.pointer_declarator].contains(&parent.kind());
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
