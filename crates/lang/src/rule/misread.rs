//! Where the grammar could not follow a source that the compiler accepts.

use crate::syntax::{Node, Tree};
use std::ops::Range;

#[derive(Default)]
pub struct Misread {
    /// Around each error that stays inside one function, in order and apart.
    statements: Vec<Range<usize>>,
    /// An error may have moved the start or the end of a function.
    pub is_shapeless: bool,
}

impl Misread {
    pub fn of(tree: &Tree) -> Self {
        let mut misread = Self::default();
        let is_missing = |it: &Node| it.bytes().is_empty() && !it.is_named();
        for error in tree.root().descendants().filter(|it| it.kind() == "ERROR" || is_missing(it)) {
            if misread.covers(error) {
                continue;
            }
            let has_brace = error.kind() == "}" || error.has_token("{") || error.has_token("}");
            let is_statement = |it: &Node| it.parent().is_some_and(Node::is_block);
            let statement = [error].into_iter().chain(error.ancestors()).find(is_statement);
            match statement {
                Some(statement) if !has_brace => {
                    let bytes = statement.bytes();
                    while misread.statements.pop_if(|it| it.start >= bytes.start).is_some() {}
                    misread.statements.push(bytes);
                }
                _ => misread.is_shapeless = true,
            }
        }
        misread
    }

    pub fn covers(&self, node: Node) -> bool {
        let start = node.bytes().start;
        let next = self.statements.partition_point(|it| it.end <= start);
        self.is_shapeless || self.statements.get(next).is_some_and(|it| it.start <= start)
    }
}
