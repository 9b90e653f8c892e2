//! The functions that a submission defines.

use crate::syntax::Node;
use std::collections::HashSet;
use std::iter::successors;
use std::ops::RangeInclusive;

/// How far in or out a declaration is followed.
const MOST_STEPS: usize = 16;

const CALLED_BY_LIBRARIES: [&str; 6] = ["toString", "equals", "hashCode", "begin", "end", "what"];

pub struct Function<'t> {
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
        let (name, parameters) = match node.kind() {
            "function_definition" | "function_item" | "method_declaration" => {
                match inward(node).find(|it| it.kind() == "function_declarator") {
                    Some(head) => (head.child("declarator")?, head.child("parameters")),
                    None => (node.child("name")?, node.child("parameters")),
                }
            }
            "lambda" | "lambda_expression" | "closure_expression" if node.is_named() => {
                let holder =
                    node.parent().filter(|_| matches!(node.field(), Some("value" | "right")))?;
                let name = ["declarator", "left", "pattern", "name"]
                    .iter()
                    .find_map(|it| holder.child(it));
                (name?, inward(node).find_map(|it| it.child("parameters")))
            }
            _ => return None,
        };
        let parameters: Vec<_> = parameters.into_iter().flat_map(items).collect();
        let words = parameters.iter().flat_map(|it| it.tokens().take(MOST_STEPS));
        let has_overloads =
            node.kind() == "method_declaration" || node.child("declarator").is_some();
        let owner = name.child("scope").map(first_name).or_else(|| owner(node));
        let name = successors(Some(name), |it| it.child("name")).last()?.text();
        Some(Self {
            name,
            owner,
            is_entry: is_called_unnamed(node, name, owner),
            arity: if has_overloads { arity(&parameters) } else { 0..=usize::MAX },
            parameters: words.filter(|it| it.kind() == "identifier").map(Node::text).collect(),
        })
    }
}

/// The head of a C declarator that is a prototype, and not a variable that points to a function.
pub fn prototype(declarator: Node) -> Option<Node> {
    let head = inward(declarator).filter(|it| it.kind() == "function_declarator").last()?;
    head.child("declarator").filter(|it| it.kind() != "parenthesized_declarator").map(|_| head)
}

/// Whether the language or a library may call it, with no call of its name in the source.
fn is_called_unnamed(function: Node, name: &str, owner: Option<&str>) -> bool {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let may_override = function.ancestors().take(3).any(|outer| match outer.kind() {
        "decorated_definition" => !outer.text().starts_with("@staticmethod"),
        "object_creation_expression" => true,
        _ => ["superclass", "superclasses", "interfaces", "trait"]
            .iter()
            .any(|field| outer.child(field).is_some()),
    });
    let is_static =
        function.children().any(|it| it.kind() == "modifiers" && it.has_token("static"));
    !is_plain
        || name == "main"
        || name.starts_with("__")
        || owner == Some(name)
        || owner.is_some() && CALLED_BY_LIBRARIES.contains(&name)
        || may_override && !is_static
}

/// The parameters or arguments of a list.
pub fn items(list: Node) -> impl Iterator<Item = Node> {
    list.children().filter(|it| {
        (it.is_named() || it.kind() == "...") && !it.is_comment() && it.text() != "void"
    })
}

fn inward(node: Node) -> impl Iterator<Item = Node> {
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
    for outer in successors(function.parent(), |it| it.parent()).take(4) {
        match outer.kind() {
            "impl_item" => return outer.child("type").map(first_name),
            "class_definition"
            | "class_specifier"
            | "struct_specifier"
            | "class_declaration"
            | "enum_declaration"
            | "record_declaration"
            | "interface_declaration"
            | "trait_item" => {
                return outer.child("name").map(first_name);
            }
            "function_definition" | "function_item" | "compound_statement" => return None,
            _ => {}
        }
    }
    None
}

/// `List` for `List<T>`.
fn first_name(node: Node<'_>) -> &str {
    node.tokens().find(|it| it.kind().ends_with("identifier")).unwrap_or(node).text()
}
