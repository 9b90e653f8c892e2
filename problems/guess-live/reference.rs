//! Always guesses the smallest code that fits every reply so far. That takes at most 9 guesses.

mod code;

use code::Code;
use std::io;

fn main() {
    let mut candidates = Code::all();
    let mut replies = io::stdin().lines();
    loop {
        let guess = candidates[0];
        println!("{guess}");
        match replies.next() {
            Some(Ok(reply)) if reply != "4A0B" => {
                candidates.retain(|secret| secret.reply(guess).to_string() == reply);
            }
            _ => return,
        }
    }
}
