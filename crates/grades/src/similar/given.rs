//! Code that was given, or that much of the class has, which says nothing about who wrote it.

use super::GROUP_SCORE;
use super::score::{Index, MOST_SHARERS};
use super::statements::Statement;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Fewer students than this are a group, not "the class", however small the class is.
pub const FEWEST_FOR_A_CLASS: usize = 5;
/// The share of a submission's tokens that is common, from which it may be one of the [`copies`].
const COMMON_SHARE: f64 = 0.75;

/// Each of the starter's statements excuses one of the student's: itself, or else a renamed one.
pub fn remove_starter(statements: &mut Vec<Statement>, starter: &[Statement]) {
    let mut excuses: HashMap<&[u32], usize> = HashMap::new();
    for statement in starter {
        *excuses.entry(&statement.shape).or_default() += 1;
    }
    let mut excuse = |statement: &Statement| {
        let left = excuses.get_mut(&statement.shape[..]).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    };
    let wordings: HashSet<_> = starter.iter().map(|statement| statement.wording).collect();
    statements.retain(|statement| !(wordings.contains(&statement.wording) && excuse(statement)));
    statements.retain(|statement| !excuse(statement));
}

/// What more than half of the class has word for word was most likely given, in a lecture or a
/// book, so it is starter code too. Those in `copies` have little else, and keep it.
pub fn remove_common(class: &mut [&mut Vec<Statement>], copies: &HashSet<usize>) {
    let enough = FEWEST_FOR_A_CLASS.max(class.len() / 2 + 1);
    // By the wording, and by which appearance of it this is in a submission.
    let mut students: HashMap<(u64, usize), usize> = HashMap::new();
    let mut common = Vec::new();
    for statements in class.iter() {
        let mut appearances: HashMap<u64, usize> = HashMap::new();
        for statement in statements.iter() {
            let appearance =
                *appearances.entry(statement.wording).and_modify(|it| *it += 1).or_default();
            let count = students.entry((statement.wording, appearance)).or_default();
            *count += 1;
            if *count == enough {
                common.push(statement.clone());
            }
        }
    }
    for (_, statements) in class.iter_mut().enumerate().filter(|(it, _)| !copies.contains(it)) {
        remove_starter(statements, &common);
    }
}

/// One program that much of a class hands in. Its statements are common, so the usual score leaves
/// them out. But students build on code that was given, and these have added next to nothing.
/// Returns their pairs, the lower index first, with their scores as whole programs.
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
