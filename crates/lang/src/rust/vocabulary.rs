//! What a source uses, for rules.

use super::Rust;
use crate::rule::{Conventions, NodeTest, Vocabulary};
use crate::syntax::Node;

/// Types that change without `mut`.
const CHANGING_TYPES: [&str; 3] = ["Atomic", "Mutex", "RwLock"];

impl Vocabulary for Rust {
    fn conventions(&self) -> Conventions {
        Conventions {
            has_methods: true,
            methods_need_an_object: true,
            own_object: &["self", "Self"],
            own_roots: &["crate", "super"],
            binding_words: &["fn", "let", "mut", "for", "struct", "|"],
            idle_names: &["print", "println", "std", "todo", "unimplemented"],
            ..Conventions::default()
        }
    }

    fn global_finder<'t>(&self) -> NodeTest<'t> {
        let changes = |it: Node| CHANGING_TYPES.iter().any(|name| it.text().contains(name));
        Box::new(move |node| match node.kind() {
            "static_item" => {
                node.children().any(|it| it.text() == "mut")
                    || node.child("type").is_some_and(changes)
            }
            _ => node.child("macro").is_some_and(|it| it.text() == "thread_local"),
        })
    }

    fn is_lookalike(&self, node: Node) -> bool {
        let parent = node.parent().map_or("", Node::kind);
        node.kind() == "for"
            && matches!(parent, "impl_item" | "higher_ranked_trait_bound" | "for_lifetimes")
    }

    fn may_override(&self, function: Node) -> bool {
        function.ancestors().take(3).any(|outer| outer.child("trait").is_some())
    }
}
