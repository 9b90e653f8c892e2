//! One change in several places, where each alone may gain nothing.

use super::edits::MOST_LINES;
use super::{Changes, Cost};
use crate::syntax::Splice;
use std::collections::{BTreeMap, HashMap};

/// The edit in one place is smaller, so it goes first.
const DOUBT: i32 = 2;
/// Where the places fill more lines than a fix may change, so many runs of lines are tried.
const MOST_RUNS: usize = 4;

/// The places of one change, by their lines.
type Places = BTreeMap<usize, Vec<Splice>>;

/// Joins the changes that were found so far, and that are alike.
pub fn suggest(changes: &mut Changes) {
    let text = changes.tree.text;
    let (mut groups, mut positions) = (Vec::<(Cost, Places)>::new(), HashMap::new());
    for (cost, splices) in changes.found.iter().filter(|(cost, _)| cost.kind.is_habit()) {
        let [first, ..] = &splices[..] else { continue };
        // What is put before a quote is not the same change as what is put after one.
        let ends_literal = text[first.bytes.end..].starts_with('"');
        let new = if first.text.starts_with('\n') { "" } else { &first.text };
        let key = (cost.kind, &text[first.bytes.clone()], new, ends_literal);
        let position = *positions.entry(key).or_insert(groups.len());
        if position == groups.len() {
            groups.push((*cost, Places::new()));
        }
        for splice in splices {
            let line = text[..splice.bytes.start].matches('\n').count();
            let on_line = groups[position].1.entry(line).or_default();
            if !on_line.iter().any(|it| it.bytes == splice.bytes) {
                on_line.push(splice.clone());
            }
        }
    }
    for (cost, places) in groups {
        let lines = Vec::from_iter(places.into_values());
        let runs = lines.windows(lines.len().min(MOST_LINES)).take(MOST_RUNS).map(<[_]>::concat);
        for splices in runs.chain(lines.iter().cloned()).filter(|it| it.len() > 1) {
            changes.add(Cost { total: cost.total + DOUBT, ..cost }, splices);
        }
    }
}
