//! Prints `--count` strings of `--length` blocks. Most have an answer other than 0.

mod options;
mod rng;

const DIGITS: &[u8] = b"123456789ABCDEF";

fn main() {
    let [count, length] = options::read([("--count", 5..=10), ("--length", 1..=6)]);
    let mut rng = rng::Rng::from_stdin();
    let count = rng.range(count);
    println!("{count}");
    for _ in 0..count {
        let length = rng.range(length.clone());
        let mut blocks = rng.word(DIGITS, length);
        if !rng.one_in(4) {
            while digit_sum(&blocks) % 5 != 0 {
                blocks = rng.word(DIGITS, length);
            }
        }
        println!("{blocks}");
    }
}

fn digit_sum(blocks: &str) -> u32 {
    blocks.chars().filter_map(|c| c.to_digit(16)).sum()
}
