//! The grammar, and the part that each kind of node plays.

use super::Rust;
use crate::syntax::{Grammar, Kinds, Node, Role::*, Syntax};

const KINDS: Kinds = &[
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
    (Reader, &["arguments", "array_expression", "binary_expression", "scoped_type_identifier"]),
    (Binder, &["parameters"]),
];

impl Syntax for Rust {
    fn grammar(&self) -> Grammar {
        Grammar {
            parser: Some(tree_sitter_rust::LANGUAGE.into()),
            kinds: KINDS,
            printing_names: &["print", "println", "write", "writeln", "write_all", "format"],
            compile_time_words: &["const"],
            has_placeholders: true,
            ..Grammar::default()
        }
    }

    fn counted_range<'t>(&self, for_loop: Node<'t>) -> Option<Node<'t>> {
        for_loop.child("value").filter(|it| it.kind() == "range_expression")
    }
}
