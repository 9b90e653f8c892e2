//! Takes out the statements that say nothing about who wrote them.

use super::statements::Statement;
use std::collections::{HashMap, HashSet};

/// Fewer students than this are a group, not "the class", however small the class is.
pub const FEWEST_FOR_A_CLASS: usize = 5;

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
