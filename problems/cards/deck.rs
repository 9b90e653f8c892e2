//! The order of the cards, for the reference, the generator and the validator.

pub const SUITS: [&str; 4] = ["S", "H", "D", "C"];
pub const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
pub const HAND_SIZE: usize = 13;

/// Every card of the given ranks, rank by rank and then suit by suit.
pub fn cards(ranks: &[&str]) -> Vec<String> {
    ranks.iter().flat_map(|rank| SUITS.map(|suit| format!("{suit}{rank}"))).collect()
}
