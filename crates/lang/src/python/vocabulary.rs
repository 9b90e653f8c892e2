//! What a source uses, for rules.

use super::{Python, methods};
use crate::rule::{Conventions, Vocabulary};
use crate::syntax::Node;

impl Vocabulary for Python {
    fn conventions(&self) -> Conventions {
        Conventions {
            has_methods: true,
            methods_need_an_object: true,
            passes_methods: true,
            own_object: &["self", "cls"],
            own_roots: &["super"],
            calls_by_text: &["eval", "exec", "getattr", "globals", "locals"],
            idle_names: &["print", "__name__", "NotImplementedError"],
            ..Conventions::default()
        }
    }

    /// `if __name__ == "__main__"` is a custom, and no choice that the program makes.
    fn is_lookalike(&self, node: Node) -> bool {
        let guards_main = |it: Node| it.tokens().count() == 3 && it.has_token("__name__");
        node.kind() == "if"
            && node.parent().and_then(|it| it.child("condition")).is_some_and(guards_main)
    }

    fn may_override(&self, function: Node) -> bool {
        function.ancestors().take(3).any(|outer| match outer.kind() {
            "decorated_definition" => !outer.text().starts_with("@staticmethod"),
            _ => outer.child("superclasses").is_some(),
        })
    }

    fn cannot_reach(&self, call: Node, function: Node) -> bool {
        methods::cannot_reach(call, function)
    }
}
