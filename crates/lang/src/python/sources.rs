//! Which files are the program, and how its text is read.

use super::Python;
use crate::source::{Definition, Sources};
use crate::syntax::{Node, Tree};

impl Sources for Python {
    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        let definition = |statement: Node<'t>| {
            let undecorated = statement.child("definition").unwrap_or(statement);
            match undecorated.kind() {
                "function_definition" => Definition::named(undecorated, true),
                "class_definition" => Definition::named(undecorated, false),
                _ => None,
            }
        };
        tree.root().children().filter_map(definition).collect()
    }
}
