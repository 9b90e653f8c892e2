//! How alike each two submissions are: the cosine of their runs, where a rare run weighs more.

use super::given::FEWEST_FOR_A_CLASS;
use super::shape;
use super::statements::Statement;
use std::collections::HashMap;

/// A run that more students have is an idiom. The bound also keeps the work linear in the class.
pub const MOST_SHARERS: usize = 200;
/// The weight of about four statements. Two submissions with less than this cannot score 1.
const LEAST_WEIGHT: f64 = 40.0;

/// The class's runs, numbered, with who has each.
pub struct Index {
    runs_of: Vec<Vec<u32>>,
    /// In rising order. Empty for a run that does not count.
    owners: Vec<Vec<u32>>,
    weights: Vec<f64>,
    totals: Vec<f64>,
}

impl Index {
    /// `weight` is that of a run, given how many have it.
    pub fn new(class: &[&[Statement]], weight: impl Fn(usize) -> f64) -> Self {
        let mut numbers: HashMap<(u64, usize), u32> = HashMap::new();
        let mut owners: Vec<Vec<u32>> = Vec::new();
        let mut runs_of = Vec::new();
        for (student, statements) in class.iter().enumerate() {
            let mut runs = Vec::new();
            statements.iter().for_each(|statement| shape::runs(&statement.shape, &mut runs));
            runs.sort_unstable();
            // A run's second appearance is a run of its own, so that repeats count as often as shared.
            let appearances =
                runs.chunk_by(|a, b| a == b).flat_map(|same| same.iter().copied().zip(0..));
            let number = |run| {
                let number = *numbers.entry(run).or_insert_with(|| {
                    owners.push(Vec::new());
                    owners.len() as u32 - 1
                });
                owners[number as usize].push(student as u32);
                number
            };
            runs_of.push(appearances.map(number).collect::<Vec<_>>());
        }
        let weights: Vec<_> = owners.iter().map(|it| weight(it.len())).collect();
        for (owners, _) in owners.iter_mut().zip(&weights).filter(|(_, weight)| **weight == 0.0) {
            *owners = Vec::new();
        }
        let total = |runs: &Vec<u32>| runs.iter().map(|&run| weights[run as usize]).sum();
        Self { totals: runs_of.iter().map(total).collect(), runs_of, owners, weights }
    }

    /// Each later submission that shares something with this one, and their score.
    pub fn scores_after(&self, student: usize) -> impl Iterator<Item = (usize, f64)> {
        let mut shared = vec![0.0; self.totals.len()];
        for &run in &self.runs_of[student] {
            let owners = &self.owners[run as usize];
            for &other in &owners[owners.partition_point(|&other| other as usize <= student)..] {
                shared[other as usize] += self.weights[run as usize];
            }
        }
        let scores = shared.into_iter().enumerate().filter(|&(_, shared)| shared > 0.0);
        scores.map(move |(other, shared)| {
            let size = (self.totals[student] * self.totals[other]).sqrt();
            (other, shared / size.max(LEAST_WEIGHT))
        })
    }
}

pub fn by_rarity(sharers: usize, class: usize) -> f64 {
    let is_everyones = sharers >= FEWEST_FOR_A_CLASS && 4 * sharers > 3 * class;
    if is_everyones || sharers > MOST_SHARERS {
        return 0.0;
    }
    1.0 - sharers.saturating_sub(2) as f64 / class as f64
}
