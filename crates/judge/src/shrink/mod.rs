//! Making a failing input small, knowing nothing of its format.

mod lists;

use lists::{List, number, replaced};
use std::collections::HashSet;
use std::time::Instant;

/// When so many drops of one size fail in a row, the length itself is what matters.
const MOST_REFUSALS: usize = 24;
/// Numbers are lowered only in an input that a person would read.
const READABLE_TOKENS: usize = 40;
/// The most lines in one item, where items differ in length.
const LONGEST_BLOCK: usize = 12;

/// What may be changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Freedom {
    /// With no validator to object, only changes that are likely to keep an input valid.
    CountedItems,
    Any,
}

/// Offers ever smaller inputs to `still_fails`. The last one that it takes is the result.
pub fn shrink(
    input: &[u8],
    freedom: Freedom,
    deadline: Instant,
    still_fails: &mut dyn FnMut(&[u8]) -> bool,
) {
    let mut shrinker =
        Shrinker { best: input.to_vec(), tried: HashSet::new(), deadline, still_fails };
    loop {
        let before = shrinker.best.clone();
        shrinker.shorten_lists(lists::counted);
        if freedom == Freedom::Any && shrinker.best == before {
            shrinker.drop_a_block();
        }
        if freedom == Freedom::Any && shrinker.best == before {
            shrinker.shorten_lists(lists::uncounted);
            shrinker.lower_numbers();
        }
        if shrinker.best == before {
            return;
        }
    }
}

struct Shrinker<'a> {
    best: Vec<u8>,
    tried: HashSet<blake3::Hash>,
    deadline: Instant,
    still_fails: &'a mut dyn FnMut(&[u8]) -> bool,
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn offer(&mut self, candidate: Vec<u8>) -> bool {
        let is_new = self.has_time() && self.tried.insert(blake3::hash(&candidate));
        let taken = is_new && (self.still_fails)(&candidate);
        if taken {
            self.best = candidate;
        }
        taken
    }

    /// Stops after the first list that gets shorter, since the others have then moved.
    fn shorten_lists(&mut self, find: fn(&[u8]) -> Vec<List<'_>>) {
        let text = self.best.clone();
        for list in find(&text) {
            self.shorten(&list);
            if self.best != text {
                return;
            }
        }
    }

    /// Drops halves, then quarters, and so on down to single items. One item always stays.
    fn shorten(&mut self, list: &List) {
        let mut items = list.items.clone();
        let mut size = items.len() / 2;
        while size > 0 && self.has_time() {
            let (mut start, mut refusals) = (0, 0);
            while start < items.len() && size < items.len() && refusals < MOST_REFUSALS {
                let kept = [&items[..start], &items[(start + size).min(items.len())..]].concat();
                if self.offer(list.with(&kept)) {
                    (items, refusals) = (kept, 0);
                } else {
                    (start, refusals) = (start + size, refusals + 1);
                }
            }
            size /= 2;
        }
    }

    /// For a count of items that differ in length: one fewer, and a few lines gone.
    fn drop_a_block(&mut self) {
        let text = self.best.clone();
        let lines = lists::lines(&text);
        let count = number::<usize>(&text[lines[0].clone()]);
        let Some(count) = count.filter(|count| (2..lines.len() - 1).contains(count)) else {
            return;
        };
        for first in 1..lines.len().min(MOST_REFUSALS) {
            for last in lines[first..].iter().take(LONGEST_BLOCK) {
                let without = replaced(&text, &(lines[first - 1].end..last.end), b"");
                if self.offer(replaced(&without, &lines[0], (count - 1).to_string().as_bytes())) {
                    return;
                }
            }
        }
    }

    fn lower_numbers(&mut self) {
        let text = self.best.clone();
        let tokens = lists::tokens(&text, &(0..text.len()));
        if tokens.len() > READABLE_TOKENS {
            return;
        }
        // From the end, so that the earlier tokens stay where they are.
        for token in tokens.iter().rev() {
            let Some(value) = number::<i64>(&text[token.clone()]) else { continue };
            let nearer_zero = |lower: &i64| lower.unsigned_abs() < value.unsigned_abs();
            for lower in [0, value.signum(), value / 10, value / 2].into_iter().filter(nearer_zero)
            {
                if self.offer(replaced(&self.best, token, lower.to_string().as_bytes())) {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
