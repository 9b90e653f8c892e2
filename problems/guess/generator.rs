//! Prints a secret and `--guesses` guesses, with every kind of reply equally likely.

mod code;
mod options;
mod rng;

use code::Code;
use std::collections::BTreeMap;

fn main() {
    let [guesses] = options::read([("--guesses", 3..=10)]);
    let mut rng = rng::Rng::from_stdin();
    let codes = Code::all();
    let secret = rng.pick(&codes);
    println!("{secret}");

    // A guess drawn from all codes would hardly ever be close.
    let mut by_reply = BTreeMap::<String, Vec<Code>>::new();
    for guess in codes {
        by_reply.entry(secret.reply(guess).to_string()).or_default().push(guess);
    }
    let kinds: Vec<_> = by_reply.values().collect();
    for _ in 0..rng.range(guesses) {
        let kind = rng.pick(&kinds);
        println!("{}", rng.pick(kind));
    }
}
