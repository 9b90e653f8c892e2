//! New inputs that are much like a case's, for telling a real fix from one that fits the cases.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// `input` with other numbers on its last line, which seldom holds a count. Its own numbers are
/// drawn again, since that makes the ties, the orders and the borders that few cases have.
pub fn varied(input: &str, seed: u64) -> Option<String> {
    let text = input.trim_end();
    let (earlier, last) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
    let own = last.split_whitespace().map(|word| word.parse::<i32>().ok());
    let own = own.collect::<Option<Vec<_>>>()?;
    let (count, items) = match own.split_first()? {
        (&count, items) if items.len() > 1 && count as usize == items.len() => (Some(count), items),
        _ => (None, &own[..]),
    };
    let mut pool = items.to_vec();
    if let [only] = *items {
        pool = earlier.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        let tenfold = only.checked_mul(10);
        let near = [only.checked_add(1), only.checked_sub(1), Some(only / 10), tenfold];
        pool.extend(near.into_iter().flatten());
    }
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    let drawn = items.iter().map(|_| pool[generator.next_u32() as usize % pool.len()]);
    let words: Vec<_> = count.into_iter().chain(drawn).map(|it| it.to_string()).collect();
    Some(format!("{earlier}{}{}", words.join(" "), &input[text.len()..]))
}
