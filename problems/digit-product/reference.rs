//! Takes out the largest digits first, which leaves the fewest, and puts them last in the number.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    for word in input.split_whitespace().skip(1) {
        match smallest_with_product(word.parse().expect("N is an integer")) {
            Some(number) => println!("{number}"),
            None => println!("-1"),
        }
    }
}

fn smallest_with_product(mut product: u64) -> Option<u64> {
    if product == 1 {
        return Some(1);
    }
    let mut number = 0;
    let mut place = 1;
    for digit in (2..=9).rev() {
        while product % digit == 0 {
            product /= digit;
            number += digit * place;
            place *= 10;
        }
    }
    (product == 1).then_some(number)
}
