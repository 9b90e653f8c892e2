//! Prints `--count` different words, each with a weight in `--weight`.

mod options;
mod rng;

use std::collections::HashSet;

fn main() {
    let [count, weight] = options::read([("--count", 3..=10), ("--weight", 1..=100)]);
    let mut rng = rng::Rng::from_stdin();
    let count = rng.range(count);
    println!("{count}");

    let mut used = HashSet::new();
    while used.len() < count {
        let length = rng.range(1..=10);
        let word = rng.word(b"abcdefghijklmnopqrstuvwxyz", length);
        if used.insert(word.clone()) {
            println!("{word} {}", rng.range(weight.clone()));
        }
    }
}
