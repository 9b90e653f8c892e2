//! Exits with 0 when the input obeys the statement, and otherwise says why not.

use std::{error::Error, io};

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers: Vec<i32> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (&count, values) = numbers.split_first().ok_or("the input is empty")?;
    require((1..=1000).contains(&count), "the count must be from 1 to 1000")?;
    require(values.len() == count as usize, "there must be n numbers")?;
    require(values.iter().all(|n| (-1000..=1000).contains(n)), "each must be from -1000 to 1000")
}

fn require(holds: bool, rule: &str) -> Result<(), Box<dyn Error>> {
    if holds {
        Ok(())
    } else {
        Err(rule.into())
    }
}
