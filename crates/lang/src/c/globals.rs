//! Variables outside every function. A constant is none.

use crate::rule::{inward, items};
use crate::syntax::Node;
use std::collections::HashSet;
use std::iter::successors;

const CONSTANT: [&str; 2] = ["const", "constexpr"];

/// The names of a C or C++ program that decide what a later declaration is.
#[derive(Default)]
pub struct Globals<'t> {
    values: HashSet<&'t str>,
    constant_types: HashSet<&'t str>,
}

impl<'t> Globals<'t> {
    /// Takes every node in order, headers first, and says whether it declares a global variable.
    pub fn read(&mut self, node: Node<'t>) -> bool {
        let parent = node.parent().map_or("", Node::kind);
        match node.kind() {
            "declaration" if matches!(parent, "translation_unit" | "declaration_list") => {
                let variables = self.variables(node);
                self.values.extend(variables.iter().filter_map(|&it| name_of(it)));
                let is_changing = |&it: &Node| !self.is_constant(node, it);
                variables.iter().any(is_changing) && !says(node, &["extern"])
            }
            "field_declaration" => {
                says(node, &["static"])
                    && self.variables(node).iter().any(|&it| !self.is_constant(node, it))
            }
            "enumerator" => {
                self.values.extend(node.child("name").map(Node::text));
                false
            }
            "type_definition" | "alias_declaration" if node.has_token("const") => {
                let name = node.child("name").or(node.child("declarator"));
                self.constant_types.extend(name.and_then(name_of));
                false
            }
            _ => false,
        }
    }

    fn variables(&self, declaration: Node<'t>) -> Vec<Node<'t>> {
        // `vector<int> memo(N)` has the form of a prototype. Only knowing `N` tells them apart.
        let is_value = |parameter: Node| {
            parameter.child("type").is_some_and(|it| self.values.contains(it.text()))
        };
        let is_variable = |declarator: &Node| match prototype(*declarator) {
            Some(head) => head.child("parameters").is_some_and(|it| items(it).any(is_value)),
            None => true,
        };
        let declarators = declaration.children().filter(|it| it.field() == Some("declarator"));
        declarators.filter(is_variable).collect()
    }

    /// `const char *name` is a constant to whoever writes it, as much as `char *const name`.
    fn is_constant(&self, declaration: Node, declarator: Node) -> bool {
        says(declaration, &CONSTANT)
            || declaration.child("type").is_some_and(|it| self.constant_types.contains(it.text()))
            || layers(declarator).any(|it| it.kind() == "pointer_declarator" && says(it, &CONSTANT))
    }
}

/// The head of a declarator that is a prototype, and not a variable that points to a function.
fn prototype(declarator: Node) -> Option<Node> {
    let head = inward(declarator).filter(|it| it.kind() == "function_declarator").last()?;
    (head.child("declarator")?.kind() != "parenthesized_declarator").then_some(head)
}

fn says(node: Node, words: &[&str]) -> bool {
    node.children().any(|it| words.contains(&it.text()))
}

/// From a declarator in to its name.
pub fn layers(declarator: Node) -> impl Iterator<Item = Node> {
    successors(Some(declarator), |it| match it.kind() {
        "parenthesized_declarator" | "reference_declarator" => it.parts().last(),
        _ => it.child("declarator"),
    })
}

fn name_of(declarator: Node<'_>) -> Option<&str> {
    layers(declarator).last().map(Node::text)
}
