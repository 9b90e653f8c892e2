//! The part that a node plays, in whichever language.

use super::{Node, Role};
use crate::of;

impl<'t> Node<'t> {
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
        let names = of(self.language()).printing_names();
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
