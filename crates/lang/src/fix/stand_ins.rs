//! One variable in the place of another.

use super::ideas::Ideas;
use crate::syntax::Node;

/// Of those that could stand in a place, only the last few that were declared are tried.
const MOST_STAND_INS: usize = 10;

pub fn suggest(ideas: &mut Ideas) {
    for node in ideas.nodes() {
        let Some(own) = ideas.variable(node).filter(|own| own.name.bytes() != node.bytes()) else {
            continue;
        };
        let step = node.ancestors().find(|it| it.is_step() || it.is_declaration());
        let is_read_in = step.is_some_and(|it| it.is_simple_step() && it.has_token("scanf"));
        let cost = match step {
            _ if is_read_in => 70,
            Some(step) if step.is_simple_step() => 32,
            _ => 42,
        };
        let fitting =
            ideas.variables.iter().rev().filter(|it| it.is_visible_at(node) && it.is_like(&own));
        let names: Vec<_> = fitting.take(MOST_STAND_INS).map(|it| it.name.text()).collect();
        for name in names {
            // `a < a` is nobody's meaning.
            let mut siblings = node.parent().into_iter().flat_map(Node::parts);
            if !siblings.any(|sibling| sibling.text() == name) {
                ideas.replace(cost, node, name);
            }
        }
    }
}
