//! 16 leaves 1 when divided by 5, so a hexadecimal number leaves what the sum of its digits does.
//! Either every arrangement of the blocks is divisible by 5, or none is.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    for word in input.split_whitespace().skip(1) {
        let digits: Vec<_> =
            word.chars().map(|c| c.to_digit(16).expect("a hexadecimal digit")).collect();
        match digits.iter().sum::<u32>() % 5 {
            0 => println!("{}", arrangements(&digits)),
            _ => println!("0"),
        }
    }
}

/// The number of different rows: all orders, divided by the orders of each digit's own blocks.
fn arrangements(digits: &[u32]) -> u64 {
    let copies = |digit| digits.iter().filter(|&&other| other == digit).count();
    let same_row: u64 = (1..16).map(copies).map(factorial).product();
    factorial(digits.len()) / same_row
}

fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}
