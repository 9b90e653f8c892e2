//! Where the changes to one file are collected.

use super::variables::{Variable, declared_in};
use super::{Cost, EditKind, Notation, Topic};
use crate::of;
use crate::syntax::{Node, Splice, Tree};
use std::ops::Range;

pub struct Changes<'t> {
    pub tree: &'t Tree<'t>,
    pub notation: Notation,
    pub variables: Vec<Variable<'t>>,
    /// Each with its cost.
    pub found: Vec<(Cost, Vec<Splice>)>,
}

impl<'t> Changes<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        let notation = of(tree.language).notation();
        Self { tree, notation, variables: declared_in(tree), found: Vec::new() }
    }

    pub fn ask_language(&mut self, topic: Topic, node: Node) {
        of(self.tree.language).suggest(self, topic, node);
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.tree.root().descendants()
    }

    /// The variable that a name stands for.
    pub fn variable(&self, name: Node) -> Option<Variable<'t>> {
        self.variables.iter().rfind(|it| it.is_named_by(name)).copied()
    }

    /// Whether it names a variable that is no array or pointer.
    pub fn is_scalar(&self, name: Node) -> bool {
        self.variable(name).is_some_and(|it| !it.is_indirect)
    }

    /// The tokens that are this name, or a header of this name.
    pub fn uses<'n>(&self, name: &'n str) -> impl Iterator<Item = Node<'t>> + use<'t, 'n> {
        self.tree.root().tokens().filter(move |it| it.text().trim_matches(['<', '>', '"']) == name)
    }

    pub fn add(&mut self, cost: impl Into<Cost>, splices: impl IntoIterator<Item = Splice>) {
        let is_change =
            |splice: &Splice| self.tree.text.get(splice.bytes.clone()) != Some(&splice.text);
        let splices: Vec<_> = splices.into_iter().filter(is_change).collect();
        if !splices.is_empty() {
            self.found.push((cost.into(), splices));
        }
    }

    pub fn put(&mut self, cost: impl Into<Cost>, bytes: Range<usize>, text: impl Into<String>) {
        self.add(cost, [Splice::new(bytes, text)]);
    }

    pub fn insert(&mut self, cost: impl Into<Cost>, at: usize, text: impl Into<String>) {
        self.put(cost, at..at, text);
    }

    pub fn replace(&mut self, cost: impl Into<Cost>, node: Node, text: impl Into<String>) {
        self.put(cost, node.bytes(), text);
    }

    pub fn rename(&mut self, cost: impl Into<Cost>, old: &str, new: &str) {
        self.add(
            cost,
            self.uses(old).map(|it| Splice::new(it.bytes(), it.text().replace(old, new))),
        );
    }

    /// Each of the two words in `node` for the other.
    pub fn swap_words(&mut self, cost: EditKind, node: Node, [a, b]: [&str; 2]) {
        for token in node.tokens().filter(|it| it.text() == a || it.text() == b) {
            self.replace(cost, token, if token.text() == a { b } else { a });
        }
    }

    /// A number is left to the changes of constants.
    pub fn off_by_one(&mut self, cost: EditKind, node: Node) {
        if node.is_named() && !node.is_number() && !node.is_comment() {
            self.insert(cost, node.bytes().end, " + 1");
            self.insert(cost, node.bytes().end, " - 1");
        }
    }

    /// A wider type for `kind`, and then for all that are like it.
    pub fn widen(&mut self, kind: Node, pairs: &[(&str, &str)]) {
        for &(narrow, wider) in pairs.iter().filter(|(narrow, _)| *narrow == kind.text()) {
            self.replace(EditKind::WiderType, kind, wider);
            let alike = self.nodes().filter(|it| it.kind() == kind.kind() && it.text() == narrow);
            self.add(EditKind::WiderType + 2, alike.map(|it| Splice::new(it.bytes(), wider)));
        }
    }

    /// What stands between `neighbour` and a statement that is put beside it.
    fn separator(&self, neighbour: Node) -> Option<String> {
        match neighbour.indent() {
            _ if !self.notation.is_in_list(neighbour) => None,
            Some(indent) => Some(format!("\n{indent}")),
            None => (!self.notation.is_indented).then(|| " ".to_owned()),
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
        let is_needed =
            if self.notation.is_indented { is_alone } else { !self.notation.is_in_list(step) };
        Splice::new(step.bytes(), if is_needed { self.notation.empty_statement } else { "" })
    }
}
