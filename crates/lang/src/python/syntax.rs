//! The grammar, and the part that each kind of node plays.

use super::Python;
use crate::syntax::{Kinds, Role::*, Syntax};

impl Syntax for Python {
    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_python::LANGUAGE.into())
    }

    fn kinds(&self) -> Kinds {
        &[
            (Block, &["block"]),
            (Comment, &["comment"]),
            (Function, &["function_definition"]),
            (If, &["if_statement"]),
            (Import, &["import_statement", "import_from_statement"]),
            (Literal, &["string"]),
            (Loop, &["for_statement", "while_statement"]),
        ]
    }

    fn printing_names(&self) -> &'static [&'static str] {
        &["print", "pprint", "write", "writelines", "input", "format"]
    }
}
