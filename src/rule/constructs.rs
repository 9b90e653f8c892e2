//! The constructs that a rule can name, and how each grammar writes them.

use crate::syntax::Node;

/// Each with the other words for it.
const CONSTRUCTS: [&[&str]; 23] = [
    &["array", "arrays"],
    &["break"],
    &["class"],
    &["comprehension", "comprehensions"],
    &["continue"],
    &["delete"],
    &["do", "do-while"],
    &["for"],
    &["global", "globals"],
    &["goto"],
    &["if"],
    &["import", "imports"],
    &["lambda", "closure"],
    &["loop", "loops"],
    &["new"],
    &["recursion", "recursive"],
    &["struct"],
    &["switch", "match"],
    &["template"],
    &["ternary"],
    &["throw", "raise"],
    &["try"],
    &["while"],
];

pub fn words() -> impl Iterator<Item = &'static str> {
    CONSTRUCTS.into_iter().flatten().copied()
}

pub fn named(word: &str) -> Option<&'static str> {
    CONSTRUCTS.iter().find(|words| words.contains(&word)).map(|words| words[0])
}

/// The constructs that this very node is. Any other keyword counts as one under its own name.
pub fn of(node: Node) -> Vec<&'static str> {
    let parent = node.parent().map_or("", Node::kind);
    if !node.is_named() {
        return match (node.kind(), parent) {
            ("for", "impl_item" | "higher_ranked_trait_bound" | "for_lifetimes")
            | ("class", "class_literal" | "enum_specifier" | "type_parameter_declaration")
            | ("delete", "delete_method_clause") => vec![],
            ("for" | "while" | "do", _) => vec![node.kind(), "loop"],
            (word, _) if word.starts_with(char::is_alphabetic) => vec![named(word).unwrap_or(word)],
            _ => vec![],
        };
    }
    match node.kind() {
        "conditional_expression" | "ternary_expression" => vec!["ternary"],
        "lambda_expression" | "closure_expression" => vec!["lambda"],
        "for_in_clause" => vec!["comprehension"],
        // `char *argv[]` is a pointer.
        "array_declarator" if !is_parameter(node) => vec!["array"],
        "array_creation_expression" | "array_initializer" | "array_expression" => vec!["array"],
        _ if is_global_variable(node) => vec!["global"],
        _ => vec![],
    }
}

fn is_parameter(declarator: Node) -> bool {
    let mut owners = std::iter::successors(declarator.parent(), |it| it.parent()).take(4);
    owners.any(|owner| owner.kind() == "parameter_declaration")
}

/// A variable outside every function. A constant is none.
fn is_global_variable(node: Node) -> bool {
    let says = |node: Node, words: &[&str]| node.children().any(|it| words.contains(&it.text()));
    match node.kind() {
        "declaration" => {
            let parent = node.parent().map_or("", Node::kind);
            let is_outside = matches!(parent, "translation_unit" | "declaration_list");
            let is_variable = |it: Node| {
                it.field() == Some("declarator") && !super::functions::declares_function(it)
            };
            is_outside
                && node.children().any(is_variable)
                && !says(node, &["const", "constexpr", "extern"])
        }
        "static_item" => says(node, &["mut"]),
        "modifiers" => {
            let is_field = node.parent().is_some_and(|it| it.kind() == "field_declaration");
            is_field && says(node, &["static"]) && !says(node, &["final"])
        }
        _ => false,
    }
}
