//! Deals a hand from a deck of `--ranks` ranks (at least 4). Fewer ranks give more ties.

mod deck;
mod options;
mod rng;

fn main() {
    let [rank_count] = options::read([("--ranks", 13..=13)]);
    let mut rng = rng::Rng::from_stdin();

    let mut ranks = deck::RANKS;
    rng.shuffle(&mut ranks);
    let mut cards = deck::cards(&ranks[..rng.range(rank_count)]);
    rng.shuffle(&mut cards);
    println!("{}", cards[..deck::HAND_SIZE].join(" "));
}
