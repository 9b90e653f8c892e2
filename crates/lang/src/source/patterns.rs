//! Regular expressions, for text that no tree covers.

use regex_lite::{Regex, RegexBuilder};

pub fn regex(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).multi_line(true).build().expect("the pattern is valid")
}

/// The first group of each match.
pub fn captures(pattern: &str, text: &str) -> Vec<String> {
    regex(pattern).captures_iter(text).map(|found| found[1].to_owned()).collect()
}
