//! The smallest piece of a source that can stand twice: once as it is, and once with a change.

use super::Notation;
use crate::of;
use crate::syntax::{Node, Splice, Tree};
use crate::trace::can_be_marked;

/// Nothing for a change outside the functions' bodies.
pub fn site_of<'t>(tree: &'t Tree<'t>, splices: &[Splice]) -> Option<Node<'t>> {
    let (language, notation) = (of(tree.language), of(tree.language).notation());
    let holders = tree.root().descendants().filter(|&node| {
        splices.iter().all(|splice| holds(&notation, node, splice)) && language.can_be_chosen(node)
    });
    // A label may stand only once in its function.
    let has_label = |node: Node| node.descendants().any(|it| it.kind() == "labeled_statement");
    holders.filter(|&node| can_be_marked(node)).last().filter(|&node| !has_label(node))
}

/// Whether the change means the same once `node` is put in braces.
fn holds(notation: &Notation, node: Node, splice: &Splice) -> bool {
    let (own, changed) = (node.bytes(), &splice.bytes);
    if changed.start < own.start || own.end < changed.end {
        return false;
    }
    let (is_at_start, is_at_end) = (changed.start == own.start, changed.end == own.end);
    let is_in_list = node.is_step() && notation.is_in_list(node);
    let joins_the_previous = is_at_start && splice.text.trim_start().starts_with("else");
    let adds_a_neighbour = changed.is_empty() && (is_at_start || is_at_end);
    // Without its `;`, `if (a);` takes the next statement for its body.
    let takes_the_next = is_at_end && splice.text.is_empty() && !(is_at_start && is_in_list);
    !joins_the_previous && !takes_the_next && (is_in_list || !adds_a_neighbour)
}
