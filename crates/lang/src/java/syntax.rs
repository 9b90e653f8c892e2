//! The grammar, and the part that each kind of node plays.

use super::Java;
use crate::syntax::{Grammar, Kinds, Role::*, Syntax};

const KINDS: Kinds = &[
    (Block, &["block"]),
    (Comment, &["line_comment", "block_comment"]),
    (Declaration, &["local_variable_declaration"]),
    (Function, &["method_declaration"]),
    (If, &["if_statement"]),
    (Import, &["import_declaration", "package_declaration"]),
    (Literal, &["string_literal", "character_literal"]),
    (Loop, &["for_statement", "while_statement", "do_statement", "enhanced_for_statement"]),
    (Frame, &["labeled_statement"]),
    (Body, &["program", "class_body"]),
    (PlainLoop, &["for_statement", "while_statement", "do_statement"]),
    (DoLoop, &["do_statement"]),
    (Brackets, &["parenthesized_expression"]),
    (Package, &["package_declaration"]),
    (Class, &["class_declaration", "enum_declaration"]),
    (Class, &["record_declaration", "interface_declaration"]),
    (Lambda, &["lambda_expression"]),
    (Ternary, &["ternary_expression"]),
    (Array, &["array_creation_expression", "array_initializer"]),
    (Wrapper, &["field_access", "method_reference", "scoped_identifier"]),
    (Wrapper, &["parenthesized_expression"]),
    (Reference, &["scoped_identifier", "method_invocation"]),
    (Reader, &["argument_list", "binary_expression", "return_statement"]),
    (Reader, &["scoped_type_identifier"]),
];

impl Syntax for Java {
    fn grammar(&self) -> Grammar {
        Grammar {
            parser: Some(tree_sitter_java::LANGUAGE.into()),
            kinds: KINDS,
            printing_names: &["print", "println", "printf", "write", "format"],
            ..Grammar::default()
        }
    }
}
