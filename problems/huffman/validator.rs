mod strict;

use std::collections::HashSet;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        let mut seen = HashSet::new();
        for _ in 0..input.integer(2..=1000)? {
            let fields = input.words(2)?;
            let (word, weight) = (fields[0], fields[1]);
            strict::letters(word, "abcdefghijklmnopqrstuvwxyz", 10)?;
            strict::integer(weight, 1..=1_000_000_000)?;
            if !seen.insert(word) {
                return Err(format!("{word:?} is there twice"));
            }
        }
        Ok(())
    })
}
