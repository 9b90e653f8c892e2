//! What a language says about: which files are the program, and how its text is read.

use crate::syntax::{Node, Tree};

/// A function or a type that a source defines outside any other.
#[derive(Clone, Copy)]
pub struct Definition<'t> {
    pub name: Node<'t>,
    /// All of it, with its body.
    pub whole: Node<'t>,
    pub is_function: bool,
}

pub trait Sources {
    /// In source order.
    fn definitions<'t>(&self, _tree: &'t Tree) -> Vec<Definition<'t>> {
        Vec::new()
    }

    /// The name of each `main` that a program could start in, also in a source with mistakes.
    fn mains<'t>(&self, _tree: &'t Tree) -> Vec<Node<'t>> {
        Vec::new()
    }
}

impl<'t> Definition<'t> {
    /// Of a node that has a `name` field.
    pub(crate) fn named(whole: Node<'t>, is_function: bool) -> Option<Self> {
        Some(Self { name: whole.child("name")?, whole, is_function })
    }
}
