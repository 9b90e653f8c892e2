//! Counts every value, and remembers the order in which the values first appear.

use std::io;

const LARGEST: usize = 99;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut counts = [0_u32; LARGEST + 1];
    let mut values = Vec::new();
    for word in input.split_whitespace().skip(1) {
        let value: usize = word.parse().expect("a value is an integer");
        if counts[value] == 0 {
            values.push(value);
        }
        counts[value] += 1;
    }

    values.retain(|&value| counts[value] > 1);
    if values.is_empty() {
        println!("0");
    }
    for value in values {
        println!("{value}:{}", counts[value]);
    }
}
