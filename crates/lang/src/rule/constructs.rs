//! The constructs that a rule can name, and how each grammar writes them.

use super::reach;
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

/// Those that only the shape of a tree shows. A keyword is there whatever the parser makes of it.
pub const SHAPES: [&str; 5] = ["array", "global", "lambda", "recursion", "ternary"];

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
            ("if", "if_statement") if guards_main(node) => vec![],
            ("while" | "do", _) if runs_once(node) => vec![],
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
        _ => vec![],
    }
}

fn is_parameter(declarator: Node) -> bool {
    let mut owners = std::iter::successors(declarator.parent(), |it| it.parent()).take(4);
    owners.any(|owner| owner.kind() == "parameter_declaration")
}

/// Python's `if __name__ == "__main__"` is a custom, and no choice that the program makes.
fn guards_main(keyword: Node) -> bool {
    let condition = keyword.parent().and_then(|it| it.child("condition"));
    condition.is_some_and(|it| it.tokens().count() == 3 && it.has_token("__name__"))
}

/// C's `do { … } while (0)` makes one statement of a macro, and never goes round.
fn runs_once(keyword: Node) -> bool {
    keyword.parent().is_some_and(|it| it.kind() == "do_statement" && reach::never_holds(it))
}
