//! What part each name in a source plays.

use super::functions::items;
use super::imports::{MOST_PARTS, Path};
use crate::syntax::{Node, Role};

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
    pub node: Node<'t>,
    pub text: &'t str,
    /// With what qualifies it. An object that has no name, as in `f().sort()`, is an empty part.
    pub path: Path,
    pub is_member: bool,
    pub role: NameUse,
    /// It surely gets its meaning here, and is not used.
    pub is_declared: bool,
    /// It stands where a prototype has the type of a parameter with no name.
    pub is_bare_parameter: bool,
}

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
        let is_bare_parameter =
            leaves[at].is_in(Role::Parameter) && matches!(around[1], Some(")" | "," | "(" | "*"));
        let node = leaves[at];
        Self { node, text: node.text(), path, is_member, role, is_declared, is_bare_parameter }
    }
}

fn is_declared(name: Node) -> bool {
    match name.field() {
        Some("name") => !name.is_in(Role::Wrapper),
        Some("declarator" | "pattern") => true,
        _ => name.is_in(Role::Binder),
    }
}

fn role(name: Node, around: [&str; 3]) -> NameUse {
    let mut whole = name;
    for _ in 0..MOST_PARTS {
        let Some(parent) = whole.parent().filter(|it| it.is(Role::Wrapper)) else { break };
        let is_last = matches!(whole.field(), Some("name" | "field" | "attribute" | "function"));
        if !is_last && !parent.is(Role::Brackets) {
            return NameUse::Value;
        }
        whole = parent;
    }
    let Some(parent) = whole.parent() else { return NameUse::Bound };
    let call = || NameUse::Call(parent.child("arguments").map(|list| items(list).count()));
    match whole.field() {
        Some("function" | "macro") => call(),
        // Any reference but a method's call is a wrapper, and has been left behind.
        Some("name") if parent.is(Role::Reference) => call(),
        Some("name") if parent.kind().ends_with("type_identifier") => NameUse::Type,
        Some("name" | "declarator") => NameUse::Bound,
        _ if name.kind() == "type_identifier" => NameUse::Type,
        _ if parent.is(Role::MacroText) || parent.kind() == "ERROR" => unparsed_role(name, around),
        Some("value" | "right" | "object") => NameUse::Value,
        _ if parent.is(Role::Reader) => NameUse::Value,
        _ => NameUse::Bound,
    }
}

/// In a macro, or where the grammar gave up, only the neighbours tell.
fn unparsed_role(name: Node, around: [&str; 3]) -> NameUse {
    let binding_words = crate::of(name.language()).conventions().binding_words;
    match around {
        [before, ..] if binding_words.contains(&before) => NameUse::Bound,
        [_, ":" | "=", _] => NameUse::Bound,
        [_, "(", _] | [_, "!", "(" | "[" | "{"] | [_, "::", "<"] => NameUse::Call(None),
        _ => NameUse::Value,
    }
}
