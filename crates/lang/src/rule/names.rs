//! What part each name in a source plays.

use super::functions::items;
use super::imports::{MOST_PARTS, Path};
use crate::syntax::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameUse {
    /// With the number of arguments, where the parser found them.
    Call(Option<usize>),
    Type,
    /// It is read, so something else must have given it a meaning.
    Value,
    /// It is declared or assigned here, or might be.
    Bound,
}

pub struct Name<'t> {
    pub text: &'t str,
    /// With what qualifies it. An object that has no name, as in `f().sort()`, is an empty part.
    pub path: Path,
    pub is_member: bool,
    pub role: NameUse,
    /// It surely gets its meaning here, and is not used.
    pub is_declared: bool,
    /// It only shares its spelling with a function of the library.
    pub is_lookalike: bool,
    /// It stands where a prototype has the type of a parameter with no name.
    pub is_bare_parameter: bool,
}

/// Nodes that stand for the name in their last part.
const WRAPPERS: [&str; 11] = [
    "attribute",
    "field_access",
    "field_expression",
    "generic_function",
    "method_reference",
    "parenthesized_expression",
    "qualified_identifier",
    "scoped_identifier",
    "template_function",
    "template_method",
    "template_type",
];
const READERS: [&str; 12] = [
    "argument_list",
    "arguments",
    "array_expression",
    "binary_expression",
    "binary_operator",
    "conditional_expression",
    "initializer_list",
    "list",
    "pointer_expression",
    "return_statement",
    "scoped_type_identifier",
    "tuple",
];

impl<'t> Name<'t> {
    /// `leaves` are a whole file's, without its comments.
    pub fn at(leaves: &[Node<'t>], at: usize) -> Self {
        let text = |index: Option<usize>| leaves.get(index?).map(|it| it.text());
        let (mut path, mut first) = (vec![leaves[at].text().to_owned()], at);
        while let Some(mark @ ("." | "->" | "::")) = text(first.checked_sub(1))
            && path.len() < MOST_PARTS
        {
            let before = text(first.checked_sub(2)).unwrap_or_default();
            let is_word = before.starts_with(|c: char| c.is_alphabetic() || c == '_');
            // `-> T` is a return type, and `return ::f()` names the global `f`.
            let is_keyword = first < 2 || !leaves[first - 2].is_named();
            if leaves[at].kind() == "type_identifier" && mark == "->"
                || mark == "::" && is_keyword && before != ">"
            {
                break;
            }
            let is_super = before == ")" && text(first.checked_sub(4)) == Some("super");
            let object = if is_super { "super" } else { "" };
            path.insert(0, if is_word { before } else { object }.to_owned());
            if !is_word {
                break;
            }
            first -= 2;
        }
        let is_member = path.len() > 1 && text(at.checked_sub(1)) != Some("::");
        let around = [text(at.checked_sub(1)), text(Some(at + 1)), text(Some(at + 2))];
        let role = role(leaves[at], around.map(Option::unwrap_or_default));
        let is_declared = role == NameUse::Bound && is_declared(leaves[at]);
        // C++'s `numeric_limits<int>::max()` and `mt19937::max()` are constants.
        let is_lookalike = matches!(leaves[at].text(), "min" | "max")
            && around[0] == Some("::")
            && (role == NameUse::Call(Some(0)) || text(at.checked_sub(2)) == Some(">"));
        let is_bare_parameter = leaves[at].parent().is_some_and(|it| {
            it.kind() == "parameter_declaration" && matches!(around[1], Some(")" | "," | "(" | "*"))
        });
        let text = leaves[at].text();
        Self { text, path, is_member, role, is_declared, is_lookalike, is_bare_parameter }
    }
}

fn is_declared(name: Node) -> bool {
    let parent = name.parent().map_or("", Node::kind);
    match name.field() {
        Some("name") => !WRAPPERS.contains(&parent),
        Some("declarator" | "pattern") => true,
        Some("left") => parent == "assignment",
        _ => matches!(parent, "parameters" | "typed_parameter" | "reference_declarator"),
    }
}

fn role(name: Node, around: [&str; 3]) -> NameUse {
    let mut whole = name;
    for _ in 0..MOST_PARTS {
        let Some(parent) = whole.parent().filter(|it| WRAPPERS.contains(&it.kind())) else { break };
        let is_last = matches!(whole.field(), Some("name" | "field" | "attribute" | "function"));
        if !is_last && parent.kind() != "parenthesized_expression" {
            return NameUse::Value;
        }
        whole = parent;
    }
    let Some(parent) = whole.parent() else { return NameUse::Bound };
    let call = || NameUse::Call(parent.child("arguments").map(|list| items(list).count()));
    match (whole.field(), parent.kind()) {
        (Some("function" | "macro"), _) | (Some("name"), "method_invocation") => call(),
        (Some("name"), "scoped_type_identifier") => NameUse::Type,
        (Some("name" | "declarator"), _) => NameUse::Bound,
        _ if name.kind() == "type_identifier" => NameUse::Type,
        (_, "token_tree" | "token_repetition" | "ERROR") => unparsed_role(around),
        (Some("value" | "right" | "object"), _) => NameUse::Value,
        (_, kind) if READERS.contains(&kind) => NameUse::Value,
        _ => NameUse::Bound,
    }
}

/// In a Rust macro, or where the grammar gave up, only the neighbours tell.
fn unparsed_role(around: [&str; 3]) -> NameUse {
    match around {
        ["fn" | "let" | "mut" | "for" | "struct" | "|", ..] | [_, ":" | "=", _] => NameUse::Bound,
        [_, "(", _] | [_, "!", "(" | "[" | "{"] | [_, "::", "<"] => NameUse::Call(None),
        _ => NameUse::Value,
    }
}
