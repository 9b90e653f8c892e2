//! Simulates each scenario and prints its log.
//!
//! `war` runs the clock, `city` fights the battles, and `warrior` knows how the kinds differ.

mod city;
mod headquarters;
mod log;
mod scenario;
mod side;
mod war;
mod warrior;

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    for (number, scenario) in (1..).zip(scenario::parse(&input)) {
        println!("Case:{number}");
        print!("{}", war::simulate(&scenario));
    }
}
