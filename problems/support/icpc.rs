//! The ICPC protocol of checkers and interactors: `PROGRAM input answer feedback_dir`, with the
//! submission's output on standard input. A panic tells the judge that the fault is the problem's.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

const ACCEPTED: u8 = 42;
const WRONG_ANSWER: u8 = 43;

pub fn input() -> String {
    fs::read_to_string(argument(1)).expect("the input file is text")
}

pub fn answer() -> String {
    fs::read_to_string(argument(2)).expect("the answer file is text")
}

/// The exit status for `outcome`. The reason for a wrong answer goes to the feedback folder.
pub fn verdict(outcome: Result<(), String>) -> ExitCode {
    let Err(reason) = outcome else {
        return ExitCode::from(ACCEPTED);
    };
    let message = argument(3).join("judgemessage.txt");
    fs::write(message, reason + "\n").expect("the feedback folder is writable");
    ExitCode::from(WRONG_ANSWER)
}

fn argument(position: usize) -> PathBuf {
    env::args_os().nth(position).expect("the arguments are: input answer feedback_dir").into()
}
