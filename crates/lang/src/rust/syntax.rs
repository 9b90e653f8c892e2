//! The grammar, and the part that each kind of node plays.

use super::Rust;
use crate::syntax::{Kinds, Role::*, Syntax};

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
        ]
    }

    fn printing_names(&self) -> &'static [&'static str] {
        &["print", "println", "write", "writeln", "write_all", "format"]
    }
}
