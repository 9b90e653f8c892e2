//! What the lines of answers look like, numbers aside. Such a line is a result, and never a prompt.

use super::super::token::is_space;
use memchr::memmem;
use std::collections::HashSet;

/// Stands for a number, or for a list of them.
const NUMBERS: u8 = 0;

#[derive(Clone, Debug, Default)]
pub struct ResultForms {
    as_written: HashSet<Vec<u8>>,
    in_lower_case: HashSet<Vec<u8>>,
}

impl ResultForms {
    pub fn learn(&mut self, answer: &[u8]) {
        super::lines(answer).map(form).for_each(|form| self.insert(form));
    }

    /// Takes those of `other`'s forms whose wording is all in `text`.
    pub fn learn_worded_in(&mut self, other: &Self, text: &[u8]) {
        let text = form(text);
        let is_in_text = |words: &[u8]| memmem::find(&text, words.trim_ascii()).is_some();
        for form in &other.as_written {
            if form.split(|&byte| byte == NUMBERS).all(is_in_text) {
                self.insert(form.clone());
            }
        }
    }

    /// A bare number is a result in any problem.
    pub(super) fn has(&self, line: &[u8], ignore_case: bool) -> bool {
        let form = form(line);
        form == [NUMBERS]
            || self.as_written.contains(&form)
            || ignore_case && self.in_lower_case.contains(&form.to_ascii_lowercase())
    }

    fn insert(&mut self, form: Vec<u8>) {
        if !form.is_empty() && !self.as_written.contains(&form) {
            self.in_lower_case.insert(form.to_ascii_lowercase());
            self.as_written.insert(form);
        }
    }
}

/// With one mark for each list of numbers, and one blank for each gap. A gap before a number is left
/// out, since a field's width decides whether there is one.
fn form(line: &[u8]) -> Vec<u8> {
    let (mut form, mut rest) = (Vec::new(), line);
    while let [byte, after @ ..] = rest {
        let starts_word = !form.last().is_some_and(u8::is_ascii_alphabetic);
        if let Some(after) = past_number(rest, starts_word) {
            form.pop_if(|last| *last == b' ');
            if form.ends_with(&[NUMBERS, b',']) {
                form.pop();
            }
            if form.last() != Some(&NUMBERS) {
                form.push(NUMBERS);
            }
            rest = after;
            continue;
        }
        if !is_space(*byte) {
            form.push(*byte);
        } else if form.last().is_some_and(|&last| last != b' ') {
            form.push(b' ');
        }
        rest = after;
    }
    form.pop_if(|last| *last == b' ');
    form
}

/// What follows the number that `text` starts with. Dividing by zero prints `nan` or `inf` for one.
fn past_number(text: &[u8], starts_word: bool) -> Option<&[u8]> {
    let mut rest = text.strip_prefix(b"-").unwrap_or(text);
    if !rest.first()?.is_ascii_digit() {
        let mut names = ["nan", "NaN", "inf", "Infinity"].into_iter();
        let after = names.find_map(|name| rest.strip_prefix(name.as_bytes()))?;
        let is_whole_word = starts_word && !after.first().is_some_and(u8::is_ascii_alphabetic);
        return is_whole_word.then_some(after);
    }
    while let [b'0'..=b'9', after @ ..]
    | [b'.' | b'e' | b'E', b'0'..=b'9', after @ ..]
    | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', after @ ..] = rest
    {
        rest = after;
    }
    Some(rest)
}
