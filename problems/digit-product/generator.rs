//! Prints `--count` numbers up to `--largest`. Most are products of digits, as few random ones are.

mod options;
mod rng;

use rng::Rng;

fn main() {
    let [count, largest] = options::read([("--count", 5..=10), ("--largest", 1000..=1000)]);
    let mut rng = Rng::from_stdin();
    let (count, largest) = (rng.range(count), rng.range(largest));
    println!("{count}");
    for _ in 0..count {
        let limit = rng.range(1..=largest);
        if rng.one_in(4) {
            println!("{limit}");
        } else {
            println!("{}", product_of_digits(&mut rng, limit));
        }
    }
}

fn product_of_digits(rng: &mut Rng, limit: usize) -> usize {
    let mut product = 1;
    loop {
        let digit = rng.range(2..=9);
        if product > limit / digit {
            return product;
        }
        product *= digit;
    }
}
