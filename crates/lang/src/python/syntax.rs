//! The grammar, and the part that each kind of node plays.

use super::Python;
use crate::syntax::{Grammar, Kinds, Node, Role::*, Syntax};

const KINDS: Kinds = &[
    (Block, &["block"]),
    (Comment, &["comment"]),
    (Function, &["function_definition"]),
    (If, &["if_statement"]),
    (Import, &["import_statement", "import_from_statement"]),
    (Literal, &["string"]),
    (Loop, &["for_statement", "while_statement"]),
    (Body, &["module"]),
    (PlainLoop, &["for_statement", "while_statement"]),
    (Brackets, &["parenthesized_expression"]),
    (Class, &["class_definition"]),
    (Lambda, &["lambda"]),
    (Ternary, &["conditional_expression"]),
    (Comprehension, &["for_in_clause"]),
    (Wrapper, &["attribute", "parenthesized_expression"]),
    (Reader, &["argument_list", "list", "tuple", "return_statement"]),
    (Reader, &["binary_operator", "conditional_expression"]),
    (Binder, &["assignment", "parameters", "typed_parameter"]),
];

impl Syntax for Python {
    fn grammar(&self) -> Grammar {
        Grammar {
            parser: Some(tree_sitter_python::LANGUAGE.into()),
            kinds: KINDS,
            printing_names: &["print", "pprint", "write", "writelines", "input", "format"],
            runs_top_level: true,
            has_placeholders: true,
            ..Grammar::default()
        }
    }

    fn counted_range<'t>(&self, for_loop: Node<'t>) -> Option<Node<'t>> {
        let call = for_loop.child("right")?;
        if call.child("function")?.text() == "range" { call.child("arguments") } else { None }
    }
}
