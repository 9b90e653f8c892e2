//! Which files are the program, and how its text is read.

use super::Rust;
use crate::source::{Definition, Sources};
use crate::syntax::{Node, Tree};

impl Sources for Rust {
    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        let definition = |item: Node<'t>| match item.kind() {
            "function_item" => Definition::named(item, true),
            "struct_item" | "enum_item" | "union_item" | "trait_item" | "type_item" => {
                Definition::named(item, false)
            }
            _ => None,
        };
        tree.root().children().filter_map(definition).collect()
    }

    /// By its tokens, since a `main` with a mistake in it may be no function to the parser.
    fn mains<'t>(&self, tree: &'t Tree) -> Vec<Node<'t>> {
        let tokens: Vec<_> = tree.root().tokens().collect();
        let count = |brace| tokens.iter().filter(|it| it.text() == brace).count();
        let is_depth_known = count("{") == count("}");
        let (mut depth, mut mains) = (0_usize, Vec::new());
        for pair in tokens.windows(2) {
            match (pair[0].text(), pair[1].text()) {
                ("{", _) if is_depth_known => depth += 1,
                ("}", _) => depth = depth.saturating_sub(1),
                ("fn", "main") if depth == 0 => mains.push(pair[1]),
                _ => {}
            }
        }
        mains
    }
}
