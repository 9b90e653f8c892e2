//! The grammar, and the part that each kind of node plays.

use super::CFamily;
use crate::syntax::{Grammar, Kinds, Role::*, Syntax};
use seedjudge_core::model::Language;

const KINDS: Kinds = &[
    (Block, &["compound_statement"]),
    (Comment, &["comment"]),
    (Declaration, &["declaration"]),
    (Function, &["function_definition"]),
    (If, &["if_statement"]),
    (Import, &["preproc_include", "using_declaration"]),
    (Literal, &["string_literal", "raw_string_literal", "char_literal"]),
    (Loop, &["for_statement", "while_statement", "do_statement", "for_range_loop"]),
    (Step, &["for_range_loop"]),
    (Frame, &["compound_statement", "case_statement", "labeled_statement", "init_statement"]),
    (Head, &["init_statement"]),
    (Body, &["translation_unit", "field_declaration_list", "declaration_list"]),
    (PlainLoop, &["for_statement", "while_statement", "do_statement"]),
    (DoLoop, &["do_statement"]),
    (Brackets, &["parenthesized_expression", "condition_clause"]),
    (MacroText, &["preproc_arg"]),
    (Class, &["class_specifier", "struct_specifier"]),
    (Signature, &["function_declarator"]),
    (Parameter, &["parameter_declaration"]),
    (Primitive, &["primitive_type"]),
    (Lambda, &["lambda_expression"]),
    (Ternary, &["conditional_expression"]),
    (Array, &["array_declarator"]),
    (Wrapper, &["field_expression", "parenthesized_expression", "qualified_identifier"]),
    (Wrapper, &["template_function", "template_method", "template_type"]),
    (Reference, &["qualified_identifier", "template_function", "template_type"]),
    (Reader, &["argument_list", "initializer_list", "return_statement"]),
    (Reader, &["binary_expression", "conditional_expression", "pointer_expression"]),
    (Binder, &["reference_declarator"]),
];

impl Syntax for CFamily {
    fn grammar(&self) -> Grammar {
        Grammar {
            parser: Some(match self {
                Self::C => tree_sitter_c::LANGUAGE.into(),
                Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            }),
            kinds: KINDS,
            printing_names: &[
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
            ],
            compile_time_words: &["constexpr", "consteval"],
            superset: (*self == Self::C).then_some(Language::Cpp),
            reads_headers: *self == Self::Cpp,
            ..Grammar::default()
        }
    }
}
