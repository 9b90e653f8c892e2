//! Telling a C++ function from the library's of the same name, by the types that the source shows.

use crate::rule::{inward, items};
use crate::syntax::{Node, Role};

/// No function of the library takes more.
const MOST_ARGUMENTS: usize = 6;
const CONTAINERS: [&str; 4] = ["vector", "string", "array", "deque"];

/// As `sort(a, a + n)` does to `void sort(int *a, int n)`.
pub fn gives_an_address_for_a_number(call: Node, function: Node) -> bool {
    let parameters = inward(function).find_map(|it| it.child("parameters"));
    let [parameters, arguments] =
        [parameters, call.child("arguments")].map(|list| list.into_iter().flat_map(items));
    let mut pairs = parameters.zip(arguments).take(MOST_ARGUMENTS);
    pairs.any(|(parameter, argument)| is_number(parameter) && is_address(argument))
}

fn is_number(parameter: Node) -> bool {
    // An address converts to `bool`.
    let is_numeric = |it: Node| {
        matches!(it.kind(), "primitive_type" | "sized_type_specifier") && it.text() != "bool"
    };
    parameter.child("type").is_some_and(is_numeric)
        && parameter.child("declarator").is_some_and(|it| it.kind() == "identifier")
}

/// A pointer, an array or an iterator, with or without something added to it.
fn is_address(mut value: Node) -> bool {
    while value.child("operator").is_some_and(|it| it.text() == "+")
        && let Some(left) = value.child("left")
    {
        value = left;
    }
    let Some(method) = value.child("function") else {
        let points = |it: Node| matches!(it.kind(), "pointer_declarator" | "array_declarator");
        return is_declared_as(value, |name| name.parent().is_some_and(points));
    };
    let is_container = |name: Node| {
        let declared = name.ancestors().take(3).find_map(|it| it.child("type"));
        let word = declared.and_then(|it| it.tokens().find(|it| it.kind() == "type_identifier"));
        word.is_some_and(|it| CONTAINERS.contains(&it.text()))
    };
    method.child("field").is_some_and(|it| matches!(it.text(), "begin" | "end"))
        && method.child("argument").is_some_and(|object| is_declared_as(object, is_container))
}

/// Whether its function declares the variable before this use, and only ever in that way.
fn is_declared_as(variable: Node, fits: impl Fn(Node) -> bool) -> bool {
    let declares = |it: &Node| it.field() == Some("declarator") || it.is_in(Role::Binder);
    let tokens = variable.enclosing_function().into_iter().flat_map(Node::tokens);
    let names: Vec<_> = tokens.filter(|it| it.text() == variable.text()).filter(declares).collect();
    names.first().is_some_and(|it| it.bytes().start < variable.bytes().start)
        && names.into_iter().all(fits)
}
