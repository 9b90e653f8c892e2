//! Which stretches of two submissions match, for showing them side by side.

use super::statements::Statement;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

/// A shorter stretch matches by chance.
const FEWEST_TOKENS: usize = 6;
/// Bounds the work on a file that repeats one statement thousands of times.
const MOST_PLACES: usize = 64;

/// Stretches of statements with the same shapes, in the order of `a`. The longest are taken first.
pub fn matching(a: &[Statement], b: &[Statement]) -> Vec<[Range<usize>; 2]> {
    let mut places: HashMap<&[u32], Vec<usize>> = HashMap::new();
    for (index, statement) in b.iter().enumerate() {
        places.entry(&statement.shape).or_default().push(index);
    }
    let same = |i: usize, j: usize| a.get(i).zip(b.get(j)).is_some_and(|(a, b)| a.shape == b.shape);
    let tokens = |stretch: &[Statement]| stretch.iter().map(|it| it.shape.len()).sum::<usize>();
    let mut candidates = Vec::new();
    for (i, statement) in a.iter().enumerate() {
        let places = places.get(&statement.shape[..]).into_iter().flatten().take(MOST_PLACES);
        for &j in places.filter(|&&j| i == 0 || j == 0 || !same(i - 1, j - 1)) {
            let length = (0..).take_while(|step| same(i + step, j + step)).count();
            candidates.push((Reverse(tokens(&a[i..i + length])), i, j, length));
        }
    }
    candidates.sort_unstable();

    let (mut a_taken, mut b_taken) = (vec![false; a.len()], vec![false; b.len()]);
    let mut parts = Vec::new();
    for (_, i, j, length) in candidates {
        let is_free = |step: &usize| !a_taken[i + step] && !b_taken[j + step];
        let Some(first) = (0..length).find(is_free) else { continue };
        let end = first + (first..length).take_while(is_free).count();
        let part = [i + first..i + end, j + first..j + end];
        if tokens(&a[part[0].clone()]) >= FEWEST_TOKENS {
            a_taken[part[0].clone()].fill(true);
            b_taken[part[1].clone()].fill(true);
            parts.push(part);
        }
    }
    parts.sort_by_key(|part| part[0].start);
    parts
}
