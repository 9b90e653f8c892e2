//! The input.

use crate::warrior::Kind;
use std::array;

pub struct Scenario {
    pub elements: u32,
    pub cities: usize,
    pub last_minute: u32,
    health: [u32; 5],
    force: [u32; 5],
}

impl Scenario {
    pub fn health(&self, kind: Kind) -> u32 {
        self.health[kind as usize]
    }

    pub fn force(&self, kind: Kind) -> u32 {
        self.force[kind as usize]
    }
}

pub fn parse(input: &str) -> Vec<Scenario> {
    let mut words = input.split_whitespace();
    let mut number = || -> u32 {
        let word = words.next().expect("the input is complete");
        word.parse().expect("the input is made of integers")
    };
    (0..number())
        .map(|_| Scenario {
            elements: number(),
            cities: number() as usize,
            last_minute: number(),
            health: array::from_fn(|_| number()),
            force: array::from_fn(|_| number()),
        })
        .collect()
}
