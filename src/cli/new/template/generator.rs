//! Reads a seed and prints an input. Its argument is how many numbers to print.

use std::{env, error::Error, io};

/// A linear congruential generator: the same numbers on every machine.
struct Random(u64);

impl Random {
    fn between(&mut self, least: i64, most: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        least + (self.0 >> 33) as i64 % (most - least + 1)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed: i32 = io::read_to_string(io::stdin())?.trim().parse()?;
    let count: usize = env::args().nth(1).ok_or("the count is missing")?.parse()?;
    let mut random = Random(seed as u64);
    // An even seed gives only negative numbers, which chance alone never would.
    let most = if seed % 2 == 0 { random.between(-500, -1) } else { random.between(500, 1000) };
    let numbers: Vec<_> = (0..count).map(|_| random.between(-1000, most).to_string()).collect();
    println!("{count}\n{}", numbers.join(" "));
    Ok(())
}
