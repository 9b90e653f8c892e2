//! Replies to each guess. The rule itself is `Code::reply`, in `support/code.rs`.

mod code;

use code::Code;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut codes =
        input.split_whitespace().map(|word| word.parse::<Code>().expect("a valid code"));
    let secret = codes.next().expect("the secret comes first");
    for guess in codes {
        println!("{}", secret.reply(guess));
    }
}
