//! Habits that a source shows, which explain one way of failing. Each is asked only about a
//! program that fails in that way.

use super::{Cause, Code, Finding};

#[derive(Clone, Copy)]
pub enum Symptom {
    NeverEnds,
    /// A wrong answer or a crash.
    WrongValues,
}

/// How a language spells things. Each phrase is words and marks with a space between them, and `"`
/// stands for any literal.
#[derive(Default)]
pub struct Phrases {
    pub opens_file: &'static [&'static str],
    pub reads_input: &'static [&'static str],
    /// A file then takes the place of standard input.
    pub redirects_input: &'static [&'static str],
    /// Some of the source may then be left out of the build.
    pub is_conditional: &'static [&'static str],
    /// Sources of random numbers other than the C library's `rand()`.
    pub other_generators: &'static [&'static str],
    pub declares_rand: &'static [&'static str],
}

/// For a program that passes no case.
pub fn opens_file(code: &Code) -> Option<Finding> {
    let phrases = code.support().telling_phrases();
    let place = phrases.opens_file.iter().find_map(|call| code.find(call))?;
    let is_scratch = code.has_any(phrases.reads_input) && !code.has_any(phrases.redirects_input);
    // Such a call is often switched off for the judge.
    if is_scratch || code.has_any(phrases.is_conditional) {
        return None;
    }
    let text = "opens a file, but the input comes on standard input and the answer goes to standard output.";
    Some(Finding::at(code, place, Cause::OpensFile, text))
}
