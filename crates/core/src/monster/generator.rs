//! `srand` and `rand` as two C libraries define them.

use crate::model::Rand;
use std::collections::VecDeque;

/// In glibc, each word is the sum of those that came this many and `SEPARATION` places before.
const DEGREE: usize = 31;
const SEPARATION: usize = 3;

pub enum Generator {
    /// The last `DEGREE` words, oldest first.
    Glibc(VecDeque<u32>),
    Msvc(u32),
}

impl Generator {
    /// `srand(seed)`.
    pub fn new(rand: Rand, seed: i32) -> Self {
        match rand {
            Rand::Glibc => Self::glibc(seed),
            Rand::Msvc => Self::Msvc(seed.cast_unsigned()),
        }
    }

    fn glibc(seed: i32) -> Self {
        let first = if seed == 0 { 1 } else { i64::from(seed) };
        let following = |word: &i64| Some((word * 16807).rem_euclid(i32::MAX.into()));
        let words = std::iter::successors(Some(first), following).take(DEGREE);
        let mut words: VecDeque<u32> = words.map(|word| word as u32).collect();
        words.rotate_left(SEPARATION);
        let mut generator = Self::Glibc(words);
        for _ in 0..10 * DEGREE {
            generator.rand();
        }
        generator
    }

    /// `rand()`.
    pub fn rand(&mut self) -> u32 {
        match self {
            Self::Glibc(words) => {
                let word = words[0].wrapping_add(words[DEGREE - SEPARATION]);
                words.pop_front();
                words.push_back(word);
                word >> 1
            }
            Self::Msvc(state) => {
                *state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
                (*state >> 16) & 0x7fff
            }
        }
    }

    /// The exercise's `random(lb, ub)`, with both ends included.
    pub fn between(&mut self, lowest: u32, highest: u32) -> u32 {
        self.rand() % (highest - lowest + 1) + lowest
    }
}
