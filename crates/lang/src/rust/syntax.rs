//! The grammar, and the part that each kind of node plays.

use super::Rust;
use crate::syntax::{Kinds, Node, Role::*, Syntax};

impl Syntax for Rust {
    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_rust::LANGUAGE.into())
    }

    fn kinds(&self) -> Kinds {
        &[
            (Block, &["block"]),
            (Comment, &["line_comment", "block_comment"]),
            (Declaration, &["let_declaration"]),
            (Function, &["function_item"]),
            (If, &["if_expression"]),
            (Import, &["use_declaration"]),
            (Literal, &["string_literal", "raw_string_literal", "char_literal"]),
            (Loop, &["for_expression", "while_expression", "loop_expression"]),
            (MacroCall, &["macro_invocation"]),
            (Body, &["source_file", "match_block", "field_declaration_list", "declaration_list"]),
            (PlainLoop, &["while_expression"]),
            (Brackets, &["parenthesized_expression"]),
            (MacroText, &["token_tree", "token_repetition"]),
            (Class, &["impl_item", "trait_item", "enum_variant"]),
            (Primitive, &["primitive_type"]),
            (Lambda, &["closure_expression"]),
            (Array, &["array_expression"]),
            (Wrapper, &["field_expression", "generic_function", "scoped_identifier"]),
            (Wrapper, &["parenthesized_expression"]),
            (Reference, &["scoped_identifier"]),
            (
                Reader,
                &["arguments", "array_expression", "binary_expression", "scoped_type_identifier"],
            ),
            (Binder, &["parameters"]),
        ]
    }

    fn printing_names(&self) -> &'static [&'static str] {
        &["print", "println", "write", "writeln", "write_all", "format"]
    }

    fn has_placeholders(&self) -> bool {
        true
    }

    fn counted_range<'t>(&self, for_loop: Node<'t>) -> Option<Node<'t>> {
        for_loop.child("value").filter(|it| it.kind() == "range_expression")
    }
}
