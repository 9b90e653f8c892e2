//! Where the changes to one file are collected.

use super::variables::{Variable, declared_in};
use crate::syntax::{Node, Splice, Tree};
use seedjudge_core::model::Language;

pub struct Ideas<'t> {
    pub tree: &'t Tree<'t>,
    pub variables: Vec<Variable<'t>>,
    /// Each with its cost.
    pub found: Vec<(i32, Vec<Splice>)>,
}

impl<'t> Ideas<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        Self { tree, variables: declared_in(tree), found: Vec::new() }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.tree.root().descendants()
    }

    /// The variable that a name stands for.
    pub fn variable(&self, name: Node) -> Option<Variable<'t>> {
        let is_meant = |it: &&Variable| it.name.text() == name.text() && it.is_visible_at(name);
        self.variables.iter().rfind(is_meant).copied().filter(|_| name.kind() == "identifier")
    }

    pub fn is_python(&self) -> bool {
        self.tree.language == Language::Python
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.tree.language, Language::C | Language::Cpp)
    }

    pub fn add(&mut self, cost: i32, splices: impl IntoIterator<Item = Splice>) {
        let is_change =
            |splice: &Splice| self.tree.text.get(splice.bytes.clone()) != Some(&splice.text);
        let splices: Vec<_> = splices.into_iter().filter(is_change).collect();
        if !splices.is_empty() {
            self.found.push((cost, splices));
        }
    }

    pub fn replace(&mut self, cost: i32, node: Node, text: impl Into<String>) {
        self.add(cost, [Splice::new(node.bytes(), text)]);
    }

    /// `text` with whatever ends a statement.
    pub fn statement(&self, text: &str) -> String {
        if self.is_python() { text.to_owned() } else { format!("{text};") }
    }

    /// What stands between `neighbour` and a statement that is put beside it.
    fn separator(&self, neighbour: Node) -> Option<String> {
        let is_in_list = neighbour.parent().is_some_and(|parent| {
            parent.is_block() || matches!(parent.kind(), "module" | "case_statement")
        });
        match neighbour.indent() {
            _ if !is_in_list => None,
            Some(indent) => Some(format!("\n{indent}")),
            None => (!self.is_python()).then(|| " ".to_owned()),
        }
    }

    pub fn before(&self, neighbour: Node, statement: &str) -> Option<Splice> {
        let separator = self.separator(neighbour)?;
        Some(Splice::insert(neighbour.bytes().start, format!("{statement}{separator}")))
    }

    /// After any comment that ends the neighbour's line, so that this line stays as it is.
    pub fn after(&self, neighbour: Node, statement: &str) -> Option<Splice> {
        let end = neighbour.bytes().start + neighbour.text().trim_end().len();
        let rest = self.tree.text[end..].lines().next().unwrap_or_default();
        let remark = rest.trim();
        let is_remark = remark.is_empty()
            || remark.starts_with("//")
            || remark.starts_with('#')
            || remark.starts_with("/*") && remark.find("*/") == Some(remark.len() - 2);
        let separator = self.separator(neighbour)?;
        Some(match is_remark && separator != " " {
            true => Splice::insert(end + rest.len(), format!("{separator}{statement}")),
            false => Splice::insert(end, format!(" {statement}")),
        })
    }

    /// Leaves an empty statement where the grammar needs one.
    pub fn removal(&self, step: Node) -> Splice {
        let is_alone = step.parent().is_some_and(|parent| parent.parts().count() == 1);
        Splice::new(
            step.bytes(),
            match self.separator(step) {
                _ if self.is_python() && is_alone => "pass",
                None if !self.is_python() => ";",
                _ => "",
            },
        )
    }
}
