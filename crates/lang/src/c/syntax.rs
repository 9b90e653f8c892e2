//! The grammar, and the part that each kind of node plays.

use super::CFamily;
use crate::syntax::{Kinds, Role::*, Syntax};
use seedjudge_core::model::Language;

impl Syntax for CFamily {
    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        })
    }

    fn kinds(&self) -> Kinds {
        &[
            (Block, &["compound_statement"]),
            (Comment, &["comment"]),
            (Declaration, &["declaration"]),
            (Function, &["function_definition"]),
            (If, &["if_statement"]),
            (Import, &["preproc_include", "using_declaration"]),
            (Literal, &["string_literal", "raw_string_literal", "char_literal"]),
            (Loop, &["for_statement", "while_statement", "do_statement", "for_range_loop"]),
            (Step, &["for_range_loop"]),
            (
                Frame,
                &["compound_statement", "case_statement", "labeled_statement", "init_statement"],
            ),
            (Head, &["init_statement"]),
        ]
    }

    fn printing_names(&self) -> &'static [&'static str] {
        &[
            "printf",
            "puts",
            "putchar",
            "fprintf",
            "fputs",
            "fputc",
            "putc",
            "fwrite",
            "putchar_unlocked",
            "cout",
            "print",
            "println",
            "write",
            "format",
        ]
    }

    fn superset(&self) -> Option<Language> {
        (*self == Self::C).then_some(Language::Cpp)
    }

    fn reads_headers(&self) -> bool {
        *self == Self::Cpp
    }
}
