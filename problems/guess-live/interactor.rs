//! Keeps the secret, and replies to the submission's guesses.

mod code;
mod icpc;

use code::Code;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

const MOST_GUESSES: usize = 10;
/// Bounds the memory and the message when a submission never ends its line.
const LONGEST_LINE: u64 = 64;

fn main() -> ExitCode {
    let secret = icpc::input().trim().parse().expect("the input is a code");
    icpc::verdict(play(secret))
}

fn play(secret: Code) -> Result<(), String> {
    for turn in 1..=MOST_GUESSES {
        let guess = read_guess().map_err(|reason| format!("guess {turn}: {reason}"))?;
        // A submission that has already gone is no fault of ours: the next read reports it.
        let _ = send(&secret.reply(guess).to_string());
        if guess == secret {
            return Ok(());
        }
    }
    Err(format!("the secret was not found in {MOST_GUESSES} guesses"))
}

fn read_guess() -> Result<Code, String> {
    let mut line = Vec::new();
    let mut output = io::stdin().lock().take(LONGEST_LINE);
    output.read_until(b'\n', &mut line).expect("the submission's output is readable");
    if line.is_empty() {
        return Err("the program stopped before it had found the secret".into());
    }
    String::from_utf8_lossy(&line).trim().parse()
}

fn send(line: &str) -> io::Result<()> {
    let mut submission = io::stdout().lock();
    writeln!(submission, "{line}")?;
    submission.flush()
}
