//! Accepts any prefix code that costs as little as the answer does.

mod icpc;
mod words;

use std::io::{self, Read};
use std::process::ExitCode;
use words::Word;

fn main() -> ExitCode {
    let input = icpc::input();
    let words = words::parse(&input);
    // The answer is held to the same rules, so that a faulty one never costs a student points.
    let least = cost(&words, &icpc::answer()).expect("the answer is a prefix code");

    let mut output = Vec::new();
    io::stdin().read_to_end(&mut output).expect("the output is readable");
    icpc::verdict(check(&words, &String::from_utf8_lossy(&output), least))
}

fn check(words: &[Word], output: &str, least: u64) -> Result<(), String> {
    let cost = cost(words, output)?;
    assert!(cost >= least, "the output is cheaper than the answer");
    if cost > least {
        return Err(format!("the codes cost {cost}, but {least} is possible"));
    }
    Ok(())
}

/// The cost of the codes in `text`, or why they are not a prefix code for `words`.
fn cost(words: &[Word], text: &str) -> Result<u64, String> {
    let codes = read_codes(words, text)?;

    // In sorted order, a code that starts any other also starts the very next one.
    let mut sorted: Vec<_> =
        codes.iter().zip(words).map(|(code, word)| (code, word.text)).collect();
    sorted.sort_unstable();
    for pair in sorted.windows(2) {
        let ((short, first), (long, second)) = (pair[0], pair[1]);
        if long.starts_with(short) {
            return Err(format!("the code of `{second}` starts with that of `{first}`"));
        }
    }

    Ok(codes.iter().zip(words).map(|(code, word)| word.weight * code.len() as u64).sum())
}

fn read_codes<'a>(words: &[Word], text: &'a str) -> Result<Vec<&'a str>, String> {
    let mut lines = text.trim_end().lines();
    let mut codes = Vec::new();
    for (number, word) in (1..).zip(words) {
        let line = lines.next().ok_or_else(|| format!("the output ends before `{}`", word.text))?;
        let fields: Vec<_> = line.split_ascii_whitespace().take(3).collect();
        match fields[..] {
            [text, code] if text == word.text && is_binary(code) => codes.push(code),
            _ => {
                return Err(format!(
                    "line {number} should be `{}` and a code of 0s and 1s",
                    word.text
                ))
            }
        }
    }
    match lines.next() {
        Some(_) => Err(format!("there are more than {} lines", words.len())),
        None => Ok(codes),
    }
}

fn is_binary(code: &str) -> bool {
    code.bytes().all(|bit| bit == b'0' || bit == b'1')
}
