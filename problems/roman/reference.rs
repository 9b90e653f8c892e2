//! Writes out every standard numeral, and looks each string up among them.

mod numeral;

use std::collections::HashMap;
use std::io;

fn main() {
    let values: HashMap<_, _> =
        (1..=numeral::LARGEST).map(|value| (numeral::write(value), value)).collect();
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    for word in input.split_whitespace().skip(1) {
        match values.get(word) {
            Some(value) => println!("{value}"),
            None => println!("invalid"),
        }
    }
}
