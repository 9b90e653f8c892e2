//! The grammar, and the part that each kind of node plays.

use super::Java;
use crate::syntax::{Kinds, Role::*, Syntax};

impl Syntax for Java {
    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_java::LANGUAGE.into())
    }

    fn kinds(&self) -> Kinds {
        &[
            (Block, &["block"]),
            (Comment, &["line_comment", "block_comment"]),
            (Declaration, &["local_variable_declaration"]),
            (Function, &["method_declaration"]),
            (If, &["if_statement"]),
            (Import, &["import_declaration", "package_declaration"]),
            (Literal, &["string_literal", "character_literal"]),
            (Loop, &["for_statement", "while_statement", "do_statement", "enhanced_for_statement"]),
            (Frame, &["labeled_statement"]),
        ]
    }

    fn printing_names(&self) -> &'static [&'static str] {
        &["print", "println", "printf", "write", "format"]
    }
}
