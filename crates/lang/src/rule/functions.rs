//! The functions that a submission defines.

use crate::of;
use crate::syntax::{Node, Role};
use std::collections::HashSet;
use std::iter::successors;
use std::ops::RangeInclusive;

/// How far in or out a declaration is followed.
const MOST_STEPS: usize = 16;

pub struct Function<'t> {
    pub node: Node<'t>,
    pub name: &'t str,
    /// The class or type that it is a method of.
    pub owner: Option<&'t str>,
    /// How many arguments it takes, where a language tells overloads apart by that.
    pub arity: RangeInclusive<usize>,
    pub parameters: HashSet<&'t str>,
    /// It may run though nothing names it, as `main`, an operator and `toString` do.
    pub is_entry: bool,
}

impl<'t> Function<'t> {
    /// A lambda is a function too, when a variable is named for it.
    pub fn defined_by(node: Node<'t>) -> Option<Self> {
        let name = if node.is_function() {
            let signature = inward(node).find(|it| it.is(Role::Signature));
            signature.map_or(node.child("name"), |it| it.child("declarator"))?
        } else if node.is(Role::Lambda) && matches!(node.field(), Some("value" | "right")) {
            let holder = node.parent()?;
            ["declarator", "left", "pattern", "name"].iter().find_map(|it| holder.child(it))?
        } else {
            return None;
        };
        let parameters = inward(node).find_map(|it| it.child("parameters"));
        let parameters: Vec<_> = parameters.into_iter().flat_map(items).collect();
        let words = parameters.iter().flat_map(|it| it.tokens().take(MOST_STEPS));
        let has_overloads = of(node.language()).conventions().has_overloads
            && (node.is_function() || node.child("declarator").is_some());
        let owner = name.child("scope").map(first_name).or_else(|| owner(node));
        let name = successors(Some(name), |it| it.child("name")).last()?.text();
        Some(Self {
            node,
            name,
            owner,
            is_entry: is_called_unnamed(node, name, owner),
            arity: if has_overloads { arity(&parameters) } else { 0..=usize::MAX },
            parameters: words.filter(|it| it.kind() == "identifier").map(Node::text).collect(),
        })
    }
}

/// Whether the language or a library may call it, with no call of its name in the source.
fn is_called_unnamed(function: Node, name: &str, owner: Option<&str>) -> bool {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let language = of(function.language());
    !is_plain
        || name == "main"
        || name.starts_with("__")
        || owner == Some(name)
        || owner.is_some() && language.conventions().called_by_libraries.contains(&name)
        || language.may_override(function)
}

/// The parameters or arguments of a list.
pub fn items(list: Node) -> impl Iterator<Item = Node> {
    list.children().filter(|it| {
        (it.is_named() || it.kind() == "...") && !it.is_comment() && it.text() != "void"
    })
}

/// The node, and each declarator within the one before.
pub fn inward(node: Node) -> impl Iterator<Item = Node> {
    let is_inner =
        |it: &Node| it.field() == Some("declarator") || it.kind().ends_with("_declarator");
    successors(Some(node), move |it| it.children().find(is_inner)).take(MOST_STEPS)
}

fn arity(parameters: &[Node]) -> RangeInclusive<usize> {
    let is_rest = |it: &Node| it.text().contains("...");
    let needed = parameters.iter().filter(|it| !is_rest(it) && it.child("default_value").is_none());
    needed.count()..=if parameters.iter().any(is_rest) { usize::MAX } else { parameters.len() }
}

fn owner<'t>(function: Node<'t>) -> Option<&'t str> {
    let class = function
        .ancestors()
        .take(4)
        .take_while(|it| !it.is_function())
        .find(|it| it.is(Role::Class))?;
    class.child("name").or(class.child("type")).map(first_name)
}

/// `List` for `List<T>`.
fn first_name(node: Node<'_>) -> &str {
    node.tokens().find(|it| it.kind().ends_with("identifier")).unwrap_or(node).text()
}
