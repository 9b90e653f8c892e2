//! Source text in, its syntax tree out. Pure.
//!
//! The tree is a flat list in source order, so a walk is a loop however deep the code nests.

mod interface;
mod node;
mod splice;
#[cfg(test)]
mod tests;

pub use interface::{Grammar, Kinds, Role, Syntax};
pub use node::Node;
pub use splice::{Splice, Wrap, spliced, wrapped};

use crate::of;
use rustix::time::{ClockId, clock_gettime};
use seedjudge_core::model::{Language, Program, SourceFile, is_header};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::time::Duration;
use tree_sitter::{ParseOptions, ParseState, Parser, TreeCursor};

pub const MAX_BYTES: usize = 1 << 20;
/// Recovering from errors can take quadratic time. A program of the largest size takes far less.
const MAX_CPU_TIME: Duration = Duration::from_secs(3);

/// Why a text has no tree. Each goes on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unparsed {
    #[error("is in a language that seedjudge has no grammar for")]
    NoGrammar,
    #[error("is larger than 1 MiB")]
    TooLarge,
    #[error("takes too long to parse")]
    TooSlow,
    #[error("has macros that expand too far")]
    EndlessMacros,
}

/// A parsed source. Code with mistakes in it has a tree too, with nodes of the kind `ERROR`.
pub struct Tree<'a> {
    pub text: &'a str,
    pub language: Language,
    /// Each node comes before its children.
    entries: Vec<FlatNode>,
}

struct FlatNode {
    kind: &'static str,
    field: Option<&'static str>,
    is_named: bool,
    /// A bit for each [`Role`] that it plays.
    roles: u64,
    bytes: Range<u32>,
    row: u32,
    /// The root is its own parent.
    parent: u32,
    /// The index after its last descendant.
    end: u32,
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str, language: Language) -> Result<Self, Unparsed> {
        Self::parse_within(text, language, MAX_CPU_TIME)
    }

    fn parse_within(text: &'a str, language: Language, limit: Duration) -> Result<Self, Unparsed> {
        if text.len() > MAX_BYTES {
            return Err(Unparsed::TooLarge);
        }
        let Grammar { parser, kinds, .. } = of(language).grammar();
        let grammar = parser.ok_or(Unparsed::NoGrammar)?;
        let mut parser = Parser::new();
        parser.set_language(&grammar).expect("the tests parse with every grammar");
        let deadline = thread_cpu_time() + limit;
        let mut check_time = |_: &ParseState| match thread_cpu_time() < deadline {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let options = ParseOptions::new().progress_callback(&mut check_time);
        let mut read = |offset, _| text.as_bytes().get(offset..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut read, None, Some(options));
        let entries = flatten(tree.ok_or(Unparsed::TooSlow)?.walk(), kinds);
        Ok(Self { text, language, entries })
    }

    pub fn root(&self) -> Node<'_> {
        Node::at(self, 0)
    }
}

/// The language whose grammar reads a file, by its ending.
pub fn grammar_for(path: &str) -> Option<Language> {
    if is_header(path) {
        return Language::all().find(|&language| of(language).grammar().reads_headers);
    }
    Language::of_file(path).filter(|&language| of(language).grammar().parser.is_some())
}

/// A header is read as its program is, and a program in two languages as the larger of them.
pub fn tree_of<'a>(program: &Program, file: &'a SourceFile) -> Option<Tree<'a>> {
    grammar_for(&file.path)?;
    let first = grammar_for(program.units.first()?)?;
    let mut units = program.units.iter().filter_map(|unit| grammar_for(unit));
    let language = units.find(|&it| Some(it) == of(first).grammar().superset).unwrap_or(first);
    Tree::parse(str::from_utf8(&file.bytes).ok()?, language).ok()
}

/// Unlike the wall clock, it does not run faster for a file when the machine is busy.
fn thread_cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

fn flatten(mut cursor: TreeCursor, kinds: Kinds) -> Vec<FlatNode> {
    let roles_of = |kind| {
        let played = kinds.iter().filter(|(_, kinds)| kinds.contains(&kind));
        played.fold(0, |bits, &(role, _)| bits | 1 << role as u32)
    };
    let mut roles_by_kind = BTreeMap::new();
    let mut entries = Vec::with_capacity(cursor.node().descendant_count());
    let mut parent = 0;
    loop {
        let (node, index) = (cursor.node(), entries.len() as u32);
        // A keyword may be spelled like a kind, as Python's `lambda` is.
        let roles = match node.is_named() {
            true => *roles_by_kind.entry(node.kind_id()).or_insert_with(|| roles_of(node.kind())),
            false => 0,
        };
        entries.push(FlatNode {
            kind: node.kind(),
            field: cursor.field_name(),
            is_named: node.is_named(),
            roles,
            bytes: node.start_byte() as u32..node.end_byte() as u32,
            row: node.start_position().row as u32,
            parent,
            end: index + 1,
        });
        if cursor.goto_first_child() {
            parent = index;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return entries;
            }
            entries[parent as usize].end = entries.len() as u32;
            parent = entries[parent as usize].parent;
        }
    }
}
