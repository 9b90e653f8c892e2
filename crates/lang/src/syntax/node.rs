//! One place in a tree, the ways to walk on from it, and the part that it plays.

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

    /// Its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn is_in(self, role: Role) -> bool {
        self.parent().is_some_and(|parent| parent.is(role))
    }

    /// Its children, less marks and comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_named() && !child.is_comment())
    }

    pub fn last_line(self) -> usize {
        self.line() + self.text().trim_end().matches('\n').count()
    }

    pub fn is_block(self) -> bool {
        self.is(Role::Block)
    }

    pub fn is_comment(self) -> bool {
        self.is(Role::Comment)
    }

    pub fn is_declaration(self) -> bool {
        self.is(Role::Declaration)
    }

    pub fn is_function(self) -> bool {
        self.is(Role::Function)
    }

    pub fn is_if(self) -> bool {
        self.is(Role::If)
    }

    pub fn is_import(self) -> bool {
        self.is(Role::Import)
    }

    pub fn is_literal(self) -> bool {
        self.is(Role::Literal)
    }

    pub fn is_loop(self) -> bool {
        self.is(Role::Loop)
    }

    /// One step of a program, which may hold others. A block and a declaration are none.
    pub fn is_step(self) -> bool {
        let is_statement = self.kind().ends_with("_statement") || self.is(Role::Step);
        let is_expression = self.kind().ends_with("_expression") || self.is(Role::MacroCall);
        is_statement && !self.is(Role::Frame) && !self.is_in(Role::Head)
            || is_expression && self.is_in(Role::Block)
    }

    /// A step that holds no other.
    pub fn is_simple_step(self) -> bool {
        self.is_step() && !self.descendants().skip(1).any(|it| it.is_step() || it.is_block())
    }

    /// A simple step that names a way to print, to whatever stream.
    pub fn is_printing(self) -> bool {
        let names = crate::of(self.language()).grammar().printing_names;
        self.is_simple_step() && self.tokens().any(|it| names.contains(&it.text()))
    }

    pub fn is_number(self) -> bool {
        self.is_named()
            && self.children().next().is_none()
            && self.text().trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit())
            && !self.is_in(Role::Literal)
    }

    /// The name of the function that it defines.
    pub fn function_name(self) -> Option<&'t str> {
        let head = self.child("name").or(self.child("declarator"))?;
        Some(head.tokens().find(|token| token.kind().ends_with("identifier"))?.text())
    }

    pub fn enclosing_function(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_function())
    }

    pub fn is_main(self) -> bool {
        self.is_function() && self.function_name() == Some("main")
    }

    pub fn has_token(self, text: &str) -> bool {
        self.tokens().any(|token| token.text() == text)
    }

    /// The blanks before it, if it is the first thing on its line.
    pub fn indent(self) -> Option<&'t str> {
        let before = self.text_before();
        let start = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        start.trim().is_empty().then_some(start)
    }
}
