//! One place in a tree, and the ways to walk on from it.

use super::{FlatNode, Role, Tree};
use seedjudge_core::model::Language;
use std::iter::successors;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    index: u32,
}

impl<'t> Node<'t> {
    pub(super) fn at(tree: &'t Tree<'t>, index: u32) -> Self {
        Self { tree, index }
    }

    fn entry(self) -> &'t FlatNode {
        &self.tree.entries[self.index as usize]
    }

    /// The grammar's name for it, such as `for_statement`. A keyword or a mark is its own kind.
    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    /// What it is to its parent, such as `condition`.
    pub fn field(self) -> Option<&'static str> {
        self.entry().field
    }

    /// False for a keyword or a mark.
    pub fn is_named(self) -> bool {
        self.entry().is_named
    }

    pub fn bytes(self) -> Range<usize> {
        self.entry().bytes.start as usize..self.entry().bytes.end as usize
    }

    /// Empty for a mark that the parser had to supply, such as a forgotten `;`.
    pub fn text(self) -> &'t str {
        self.tree.text.get(self.bytes()).unwrap_or_default()
    }

    /// All of the source that comes before it.
    pub fn text_before(self) -> &'t str {
        self.tree.text.get(..self.bytes().start).unwrap_or_default()
    }

    /// The line that it starts on, counted from 1.
    pub fn line(self) -> usize {
        self.entry().row as usize + 1
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| Self::at(self.tree, self.entry().parent))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.entry().end).then(|| Self::at(self.tree, index));
        successors(within(self.index + 1), move |child| within(child.entry().end))
    }

    /// The first child in this field.
    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == Some(field))
    }

    /// Itself and all that it holds, in source order, each node before its children.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| Self::at(self.tree, index))
    }

    /// Its words, marks and literals, in order. A literal is one token, and a comment is none.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        let mut rest = self.index..self.entry().end;
        std::iter::from_fn(move || {
            loop {
                let node = Self::at(self.tree, rest.next()?);
                if node.entry().end == rest.start || node.is_literal() || node.is_comment() {
                    rest.start = node.entry().end;
                    if !node.is_comment() && !node.text().trim().is_empty() {
                        return Some(node);
                    }
                }
            }
        })
    }

    pub fn language(self) -> Language {
        self.tree.language
    }

    pub fn is(self, role: Role) -> bool {
        self.entry().roles & 1 << role as u32 != 0
    }
}
