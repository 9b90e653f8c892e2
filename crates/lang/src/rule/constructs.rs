//! The constructs that a rule can name, and the nodes that are one.

use super::reach;
use crate::syntax::{Node, Role};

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

const BY_ROLE: [(Role, &str); 4] = [
    (Role::Array, "array"),
    (Role::Comprehension, "comprehension"),
    (Role::Lambda, "lambda"),
    (Role::Ternary, "ternary"),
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
    // `do { … } while (0)` makes one statement of a macro, and never goes round.
    let runs_once = |it: Node| it.is(Role::DoLoop) && reach::never_holds(it);
    match node.kind() {
        _ if crate::of(node.language()).is_lookalike(node) => vec![],
        _ if node.is_named() => BY_ROLE.iter().filter(|it| node.is(it.0)).map(|it| it.1).collect(),
        "while" | "do" if node.parent().is_some_and(runs_once) => vec![],
        word @ ("for" | "while" | "do") => vec![word, "loop"],
        word if word.starts_with(char::is_alphabetic) => vec![named(word).unwrap_or(word)],
        _ => vec![],
    }
}
