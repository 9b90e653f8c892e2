//! What a source uses, for rules.

use super::Java;
use crate::rule::{Conventions, NodeTest, Vocabulary};
use crate::syntax::Node;

impl Vocabulary for Java {
    fn conventions(&self) -> Conventions {
        Conventions {
            has_methods: true,
            has_overloads: true,
            own_object: &["this"],
            own_roots: &["super"],
            called_by_libraries: &["toString", "equals", "hashCode"],
            idle_names: &["System", "out", "print", "println", "printf"],
            ..Conventions::default()
        }
    }

    fn global_finder<'t>(&self) -> NodeTest<'t> {
        Box::new(|it| it.kind() == "field_declaration" && says(it, "static") && !says(it, "final"))
    }

    fn is_lookalike(&self, node: Node) -> bool {
        node.kind() == "class" && node.parent().is_some_and(|it| it.kind() == "class_literal")
    }

    fn may_override(&self, function: Node) -> bool {
        let inherits = |outer: Node| {
            outer.kind() == "object_creation_expression"
                || outer.child("superclass").or(outer.child("interfaces")).is_some()
        };
        !says(function, "static") && function.ancestors().take(3).any(inherits)
    }
}

fn says(member: Node, modifier: &str) -> bool {
    member.children().any(|it| it.kind() == "modifiers" && it.has_token(modifier))
}
