//! The classes of a source and their methods, from its syntax tree.

use crate::source::file_name;
use crate::syntax::{Node, Tree};

const CLASS_KINDS: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

pub struct Class<'t> {
    pub path: &'t str,
    pub tree: &'t Tree<'t>,
    /// As source names it within its package: `Outer.Inner`.
    pub name: String,
    /// Between its braces. All of a compact source file, which has methods outside any class.
    pub body: Node<'t>,
    pub is_nested: bool,
}

impl<'t> Class<'t> {
    /// The outermost come first. Classes inside methods are left out.
    pub fn all_in(path: &'t str, tree: &'t Tree<'t>) -> Vec<Self> {
        let file =
            Self { path, tree, name: stem(path).to_owned(), body: tree.root(), is_nested: false };
        let mut classes = if is_compact(tree) { vec![file] } else { file.inner() };
        let mut next = 0;
        while let Some(class) = classes.get(next) {
            classes.extend(class.inner());
            next += 1;
        }
        classes
    }

    fn inner(&self) -> Vec<Self> {
        let class = |node: Node<'t>| {
            let own_name = node.child("name")?.text();
            let name = match self.is_file() {
                true => own_name.to_owned(),
                false => format!("{}.{own_name}", self.name),
            };
            let is_nested = !self.is_file() || is_compact(self.tree);
            Some(Self { name, body: node.child("body")?, is_nested, ..*self })
        };
        self.members().filter(|it| CLASS_KINDS.contains(&it.kind())).filter_map(class).collect()
    }

    pub fn is_file(&self) -> bool {
        self.body.parent().is_none()
    }

    /// An enum keeps its own one level down.
    fn members(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let of_enum = self.body.children().find(|it| it.kind() == "enum_body_declarations");
        of_enum.unwrap_or(self.body).children()
    }

    pub fn methods(&self, name: &str) -> impl Iterator<Item = Node<'t>> {
        self.members().filter(move |it| {
            it.kind() == "method_declaration"
                && it.child("name").is_some_and(|it| it.text() == name)
        })
    }

    /// The method that a call with no object before it would mean here, by its name and the
    /// number of its arguments.
    pub fn method_for(&self, call: Node) -> Option<Node<'t>> {
        let arguments = items(call.child("arguments")?).count();
        self.methods(call.child("name")?.text()).find(|method| {
            let parameters: Vec<_> =
                method.child("parameters").into_iter().flat_map(items).collect();
            parameters.len() == arguments
                || parameters.iter().any(|it| it.kind() == "spread_parameter")
        })
    }

    /// Whether `java` would make an object of it to run it, so that its methods need not be static.
    pub fn runs_as_object(&self) -> bool {
        let mains: Vec<_> = self.methods("main").collect();
        let has_static_main = mains.iter().any(|it| modifier(*it, "static").is_some());
        self.is_file() || (!mains.is_empty() && !has_static_main)
    }
}

/// A method that follows a closing brace too many looks the same, but javac rejects that file.
pub fn is_compact(tree: &Tree) -> bool {
    tree.root().children().any(|it| it.kind() == "method_declaration")
}

pub fn modifier<'t>(declaration: Node<'t>, word: &str) -> Option<Node<'t>> {
    let modifiers = declaration.children().find(|it| it.kind() == "modifiers")?;
    modifiers.children().find(|it| it.kind() == word)
}

fn items(list: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    list.children().filter(|it| it.is_named() && !it.is_comment())
}

pub fn package_declaration<'t>(tree: &'t Tree) -> Option<Node<'t>> {
    tree.root().children().find(|it| it.kind() == "package_declaration")
}

/// With its last dot, or empty.
pub fn package(tree: &Tree) -> String {
    let name = package_declaration(tree).and_then(|it| items(it).last());
    name.map_or(String::new(), |name| name.tokens().map(Node::text).chain(["."]).collect())
}

/// Where its first class starts, after its package and its imports.
pub fn header_end(tree: &Tree) -> usize {
    let first = tree.root().children().find(|it| it.child("body").is_some());
    first.map_or(0, |it| it.bytes().start)
}

pub fn stem(path: &str) -> &str {
    file_name(path).trim_end_matches(".java")
}
