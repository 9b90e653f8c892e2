//! One program that much of a class hands in. Its statements are common, so the usual score leaves
//! them out. But students build on code that was given, and these have added next to nothing.

use super::GROUP_SCORE;
use super::given::FEWEST_FOR_A_CLASS;
use super::score::{Index, MOST_SHARERS};
use super::statements::Statement;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The share of a submission's tokens that is common, from which it may be such a copy.
const COMMON_SHARE: f64 = 0.75;

/// The pairs of such copies, the lower index first, with their scores as whole programs.
pub fn copies(class: &[&[Statement]]) -> BTreeMap<(usize, usize), f64> {
    let enough = (class.len() / 2 + 1).clamp(FEWEST_FOR_A_CLASS, MOST_SHARERS);
    let mut owners: HashMap<&[u32], usize> = HashMap::new();
    for statements in class {
        for shape in statements.iter().map(|it| &it.shape[..]).collect::<HashSet<_>>() {
            *owners.entry(shape).or_default() += 1;
        }
    }
    let is_mostly_common = |statements: &[Statement]| {
        let shapes = statements.iter().map(|it| &it.shape[..]);
        let all: usize = shapes.clone().map(<[u32]>::len).sum();
        let common: usize = shapes.filter(|it| owners[it] >= enough).map(<[u32]>::len).sum();
        all > 0 && common as f64 >= COMMON_SHARE * all as f64
    };
    let suspects: Vec<_> = (0..class.len()).filter(|&it| is_mostly_common(class[it])).collect();
    let mut pairs = BTreeMap::new();
    // Where most who have the code built on it, these few only left it as it was given.
    if 2 * suspects.len() < enough {
        return pairs;
    }
    // Batches keep the work linear in the class. They overlap, so that they join into one group.
    for start in (0..suspects.len()).step_by(MOST_SHARERS - FEWEST_FOR_A_CLASS) {
        let batch = &suspects[start..suspects.len().min(start + MOST_SHARERS)];
        // Every run counts, however many have it.
        let index = Index::new(&batch.iter().map(|&it| class[it]).collect::<Vec<_>>(), |_| 1.0);
        for (position, &a) in batch.iter().enumerate() {
            let alike = index.scores_after(position).filter(|&(_, score)| score >= GROUP_SCORE);
            pairs.extend(alike.map(|(other, score)| ((a, batch[other]), score)));
        }
    }
    pairs
}
