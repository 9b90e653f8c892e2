//! Reads an input line by line for validators, and refuses whatever a statement does not promise.

use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

pub type Checked<T = ()> = Result<T, String>;

/// Holds standard input to `rules`, which must read all of it. Exits with 0 when it is valid.
pub fn validate(rules: impl FnOnce(&mut Input) -> Checked) -> ExitCode {
    let Ok(text) = io::read_to_string(io::stdin()) else {
        eprintln!("the input is not UTF-8 text");
        return ExitCode::FAILURE;
    };
    let mut input = Input { rest: &text, line_number: 0 };
    match rules(&mut input).and_then(|()| input.finish()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("line {}: {reason}", input.line_number);
            ExitCode::FAILURE
        }
    }
}

pub struct Input<'a> {
    rest: &'a str,
    line_number: usize,
}

impl<'a> Input<'a> {
    /// The next line, which must be exactly `count` words with spaces between them.
    pub fn words(&mut self, count: usize) -> Checked<Vec<&'a str>> {
        let line = self.line()?;
        if line.trim() != line {
            return Err("there is white space at the start or the end".into());
        }
        let words: Vec<_> = line.split(' ').filter(|word| !word.is_empty()).collect();
        if words.len() != count {
            return Err(format!("the number of values is {}, not {count}", words.len()));
        }
        Ok(words)
    }

    /// The next line, which must be one word.
    pub fn word(&mut self) -> Checked<&'a str> {
        Ok(self.words(1)?[0])
    }

    /// The next line, which must be one integer in `range`.
    pub fn integer(&mut self, range: RangeInclusive<usize>) -> Checked<usize> {
        integer(self.word()?, range)
    }

    pub fn at_end(&self) -> bool {
        self.rest.is_empty()
    }

    fn line(&mut self) -> Checked<&'a str> {
        self.line_number += 1;
        if self.at_end() {
            return Err("the input ends too early".into());
        }
        let (line, rest) = self.rest.split_once('\n').ok_or("the final newline is missing")?;
        self.rest = rest;
        Ok(line)
    }

    fn finish(&mut self) -> Checked {
        if self.at_end() {
            return Ok(());
        }
        self.line_number += 1;
        Err("the input should have ended".into())
    }
}

/// `word` as an integer in `range`, written with no sign and no leading zero.
pub fn integer(word: &str, range: RangeInclusive<usize>) -> Checked<usize> {
    let (low, high) = (range.start(), range.end());
    match word.parse::<usize>() {
        Ok(value) if range.contains(&value) && value.to_string() == word => Ok(value),
        _ => Err(format!("{word:?} is not an integer from {low} to {high}")),
    }
}

/// Requires `word` to be 1 to `longest` letters of an ASCII `alphabet`.
pub fn letters(word: &str, alphabet: &str, longest: usize) -> Checked {
    if (1..=longest).contains(&word.len()) && word.chars().all(|c| alphabet.contains(c)) {
        Ok(())
    } else {
        Err(format!("{word:?} is not 1 to {longest} of {alphabet}"))
    }
}
