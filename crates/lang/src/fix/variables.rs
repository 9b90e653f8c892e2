//! A program's variables, and one in the place of another.

use super::Changes;
use super::EditKind::*;
use crate::syntax::{Node, Tree};

/// Of those that could stand in a place, only the last few that were declared are tried.
const MOST_STAND_INS: usize = 10;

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

    pub fn is_named_by(&self, name: Node) -> bool {
        name.kind() == "identifier" && self.name.text() == name.text() && self.is_visible_at(name)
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
        let is_known = |it: &Variable| it.is_named_by(name);
        if language.declares_variable(name, parent) && !variables.iter().any(is_known) {
            let mut holders = name.ancestors().take_while(|it| !it.is_block() && !it.is_function());
            let kind = holders.find_map(|holder| holder.child("type"));
            let is_indirect =
                [notation.array_declarator, notation.pointer_declarator].contains(&parent.kind());
            let function = name.enclosing_function();
            variables.push(Variable { name, kind, is_indirect, function });
        }
    }
    variables
}

pub fn suggest_stand_ins(changes: &mut Changes) {
    for node in changes.nodes() {
        let Some(own) = changes.variable(node).filter(|own| own.name.bytes() != node.bytes())
        else {
            continue;
        };
        let step = node.ancestors().find(|it| it.is_step() || it.is_declaration());
        let cost = match step.filter(|it| it.is_simple_step()) {
            Some(step) if step.has_token(changes.notation.format_reader) => OtherVariableRead,
            Some(_) => OtherVariable,
            None => OtherVariableInHead,
        };
        let fitting =
            changes.variables.iter().rev().filter(|it| it.is_visible_at(node) && it.is_like(&own));
        let names: Vec<_> = fitting.take(MOST_STAND_INS).map(|it| it.name.text()).collect();
        for name in names {
            // `a < a` is nobody's meaning.
            let mut siblings = node.parent().into_iter().flat_map(Node::parts);
            if !siblings.any(|sibling| sibling.text() == name) {
                changes.replace(cost, node, name);
            }
        }
    }
}
