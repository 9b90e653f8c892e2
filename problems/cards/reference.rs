//! Goes through a sorted deck and keeps the cards that are in the hand.

mod deck;

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let hand: Vec<_> = input.split_whitespace().collect();
    let mut sorted = deck::cards(&deck::RANKS);
    sorted.retain(|card| hand.contains(&card.as_str()));
    println!("{}", sorted.join(" "));
}
