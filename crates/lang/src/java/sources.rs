//! Which files are the program, and how its text is read.

use super::Java;
use crate::source::{Definition, Sources};
use crate::syntax::{Node, Tree};

impl Sources for Java {
    /// A method is among them in a file that declares no class around it.
    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        let definition = |it: Node<'t>| Definition::named(it, it.kind() == "method_declaration");
        tree.root().children().filter_map(definition).collect()
    }

    /// By its tokens, since a newer Java than the grammar's must still be run.
    fn mains<'t>(&self, tree: &'t Tree) -> Vec<Node<'t>> {
        let tokens: Vec<_> = tree.root().tokens().collect();
        let is_main = |three: &&[Node]| three.iter().map(|it| it.text()).eq(["void", "main", "("]);
        tokens.windows(3).filter(is_main).map(|three| three[1]).collect()
    }
}
