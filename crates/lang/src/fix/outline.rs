//! A source as tokens, and the pieces of it that can be lent to another.

use super::variables::declared_in;
use super::{Notation, Summary};
use crate::syntax::{Node, Tree, tree_of};
use seedjudge_core::model::{Language, Program};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// A longer piece would not be a small change.
const LONGEST_PIECE: usize = 48;

pub struct Outline {
    pub(super) language: Language,
    pub(super) tokens: Vec<Token>,
    pub(super) pieces: Vec<Piece>,
    pub(super) summaries: Vec<Summary>,
}

pub(super) struct Token {
    pub text: String,
    pub class: Class,
    /// Blanks come before it.
    pub is_spaced: bool,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Variable,
    /// A function or a macro that the program itself defines.
    Defined,
    Constant,
    Text,
    Other,
}

pub(super) struct Piece {
    pub role: Role,
    pub tokens: Range<usize>,
    /// The name of the function that holds it, unless that is `main`.
    pub helper: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A statement that holds no other.
    Step,
    Declaration,
    Condition,
    /// A loop up to its body.
    Head,
    /// An `if` without its `else`.
    Arm,
    /// The `else` that ends a chain.
    Otherwise,
}

impl Outline {
    pub fn of_program(program: &Program) -> impl Iterator<Item = Self> {
        program.files.iter().filter_map(|file| Some(Self::new(&tree_of(program, file)?)))
    }

    pub(super) fn new(tree: &Tree) -> Self {
        let notation = crate::of(tree.language).notation();
        let nodes = || tree.root().descendants();
        let variables: HashSet<_> = declared_in(tree).iter().map(|it| it.name.text()).collect();
        let defines = |it: &Node| it.is_function() || notation.definitions.contains(&it.kind());
        let defined: HashSet<_> = nodes().filter(defines).filter_map(Node::function_name).collect();
        let token = |node: Node| {
            let class = match node.text() {
                name if node.kind() == "identifier" && variables.contains(name) => Class::Variable,
                name if defined.contains(name) => Class::Defined,
                _ if is_constant(node) => Class::Constant,
                _ if node.is_literal() => Class::Text,
                _ => Class::Other,
            };
            let is_spaced = node.text_before().ends_with(char::is_whitespace);
            Token { text: node.text().to_owned(), class, is_spaced, bytes: node.bytes() }
        };
        let tokens: Vec<_> = tree.root().tokens().map(token).collect();
        let position = |offset| tokens.partition_point(|token| token.bytes.start < offset);
        let piece = |node: Node| {
            let (role, bytes) = piece_at(&notation, node)?;
            let tokens = position(bytes.start)..position(bytes.end);
            let function = node.enclosing_function().and_then(Node::function_name);
            let helper = function.filter(|&name| name != "main").map(str::to_owned);
            (1..=LONGEST_PIECE).contains(&tokens.len()).then_some(Piece { role, tokens, helper })
        };
        let pieces = nodes().filter_map(piece).collect();
        let summaries = tree.root().parts().filter_map(|it| crate::of(tree.language).summary(it));
        Self { language: tree.language, tokens, pieces, summaries: summaries.collect() }
    }

    pub(super) fn constants(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter(|it| it.class == Class::Constant).map(|it| it.text.as_str())
    }

    pub(super) fn prints(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.class == Class::Text && token.text.contains(word))
    }

    /// Its tokens, without what differs between two writers of the same program.
    pub(super) fn shape(&self) -> Vec<&str> {
        let shapes = self.tokens.iter().map(|token| match token.class {
            Class::Variable => "variable",
            Class::Defined => "defined",
            Class::Text => "text",
            _ => &token.text,
        });
        shapes.collect()
    }

    /// In thousandths, how many runs of three tokens the two share.
    pub fn likeness(&self, other: &Self) -> usize {
        let (own, others) = (self.shape(), other.shape());
        let [own, others] = [&own, &others].map(|shape| shape.windows(3).collect::<BTreeSet<_>>());
        2000 * own.intersection(&others).count() / (own.len() + others.len()).max(1)
    }

    /// Equal for sources with the same tokens.
    pub fn words(&self) -> Vec<&str> {
        self.tokens.iter().map(|token| token.text.as_str()).collect()
    }
}

/// A number or a character.
pub(super) fn is_constant(node: Node) -> bool {
    node.is_number() || node.is_literal() && node.kind().starts_with("char")
}

fn piece_at(notation: &Notation, node: Node) -> Option<(Role, Range<usize>)> {
    let start = node.bytes().start;
    // Written on one line, an indented body can hold only one statement.
    let is_flat = |body: Node| {
        !notation.is_indented || body.descendants().filter(|it| it.is_step()).count() == 1
    };
    let is_last_else = node.kind() == "else_clause" && !node.parts().any(Node::is_if);
    Some(match () {
        _ if node.is_simple_step() => (Role::Step, node.bytes()),
        _ if node.is_declaration() => (Role::Declaration, node.bytes()),
        _ if node.field() == Some("condition") => (Role::Condition, node.bytes()),
        _ if node.is_loop() && node.kind() != "do_statement" => {
            (Role::Head, start..node.child("body")?.bytes().start)
        }
        _ if node.is_if() => {
            (Role::Arm, start..node.child("consequence").filter(|&it| is_flat(it))?.bytes().end)
        }
        _ if is_last_else && is_flat(node) => (Role::Otherwise, node.bytes()),
        _ => return None,
    })
}
