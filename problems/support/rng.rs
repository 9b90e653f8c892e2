//! Seeded random numbers for generators. A seed gives the same numbers on every machine.

use std::io;
use std::ops::RangeInclusive;

/// The SplitMix64 generator.
pub struct Rng {
    state: u64,
}

impl Rng {
    /// Starts from the seed that the judge gives a generator on standard input.
    pub fn from_stdin() -> Self {
        let text = io::read_to_string(io::stdin()).expect("standard input is text");
        let seed: i32 = text.trim().parse().expect("the input is one 32-bit seed");
        Self { state: seed as u64 }
    }

    /// A number in `range`, both ends included.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        let (low, high) = range.into_inner();
        low + (self.next_u64() % (high - low + 1) as u64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.range(1..=chances) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.range(0..=items.len() - 1)]
    }

    /// A word of `length` letters from an ASCII `alphabet`.
    pub fn word(&mut self, alphabet: &[u8], length: usize) -> String {
        (0..length).map(|_| char::from(self.pick(alphabet))).collect()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
