//! What a source defines, asked of its tree.

use crate::c::globals::layers;
use crate::source::Definition;
use crate::syntax::{Node, Tree};

const SCOPES: [&str; 2] = ["field_declaration_list", "namespace_definition"];
/// How many tokens or ancestors are looked at, so that a hostile source still takes linear time.
const FURTHEST: usize = 100;

/// Those under an `#if` or an `extern "C"` count, and those in a namespace do not.
pub fn definitions<'t>(tree: &'t Tree) -> Vec<Definition<'t>> {
    let definition = |whole: Node<'t>| match whole.kind() {
        "function_definition" => {
            let name = layers(whole.child("declarator")?).last()?;
            Some(Definition { name, whole, is_function: true })
        }
        "struct_specifier" | "class_specifier" | "union_specifier" | "enum_specifier" => {
            whole.child("body").and(Definition::named(whole, false))
        }
        _ => None,
    };
    let all = tree.root().descendants().filter_map(definition);
    all.filter(|it| !is_in(it.whole, &SCOPES) && !is_in(it.whole, &["compound_statement"]))
        .collect()
}

/// By its tokens, since the grammar has no `main() {}` without a type.
pub fn mains<'t>(tree: &'t Tree) -> Vec<Node<'t>> {
    let tokens: Vec<_> = tree.root().tokens().collect();
    let is_main = |&index: &usize| {
        let [name, open, rest @ ..] = &tokens[index..] else { return false };
        if name.text() != "main" || open.text() != "(" || is_in(*name, &SCOPES) {
            return false;
        }
        if index > 0 && tokens[index - 1].text() == "::" {
            return false;
        }
        let words = rest.iter().take(FURTHEST).map(|it| it.text());
        match words.skip_while(|&word| word != ")").nth(1) {
            // Also after a brace that was left open, as two branches of an `#if` may do.
            Some("{") => true,
            Some(";") | None => false,
            Some(_) => !is_in(*name, &["compound_statement"]),
        }
    };
    (0..tokens.len()).filter(is_main).map(|index| tokens[index]).collect()
}

pub fn is_in(node: Node, kinds: &[&str]) -> bool {
    node.ancestors().take(FURTHEST).any(|it| kinds.contains(&it.kind()))
}
