//! One variable in the place of another.

use super::changes::Changes;
use crate::syntax::Node;

/// Of those that could stand in a place, only the last few that were declared are tried.
const MOST_STAND_INS: usize = 10;

pub fn suggest(changes: &mut Changes) {
    for node in changes.nodes() {
        let Some(own) = changes.variable(node).filter(|own| own.name.bytes() != node.bytes())
        else {
            continue;
        };
        let step = node.ancestors().find(|it| it.is_step() || it.is_declaration());
        let cost = match step.filter(|it| it.is_simple_step()) {
            Some(step) if step.has_token(changes.notation.format_reader) => 70,
            Some(_) => 32,
            None => 42,
        };
        let fitting =
            changes.variables.iter().rev().filter(|it| it.is_visible_at(node) && it.is_like(&own));
        let names: Vec<_> = fitting.take(MOST_STAND_INS).map(|it| it.name.text()).collect();
        for name in names {
            // `a < a` is nobody's meaning.
            let mut siblings = node.parent().into_iter().flat_map(Node::parts);
            if !siblings.any(|sibling| sibling.text() == name) {
                changes.replace(cost, node, name);
            }
        }
    }
}
