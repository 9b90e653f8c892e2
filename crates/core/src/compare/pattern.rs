//! A teacher's regular expression.

use regex_lite::{Regex, RegexBuilder};
use serde::{Serialize, Serializer};

#[derive(Clone, Debug)]
pub struct Pattern {
    minding_case: Regex,
    ignoring_case: Regex,
}

/// What a pattern found in a text: a line for each match.
#[derive(Default)]
pub struct Extracted {
    /// The groups of each match, with a blank between them. With no group, the whole match.
    pub values: String,
    /// Where each match's first value starts in the text.
    pub starts: Vec<usize>,
    pub first_match: Option<String>,
}

impl Pattern {
    /// `^` and `$` are the ends of any line, as in `grep`.
    pub fn new(text: &str) -> Result<Self, regex_lite::Error> {
        let build = |ignores_case| {
            RegexBuilder::new(text)
                .multi_line(true)
                .crlf(true)
                .case_insensitive(ignores_case)
                .build()
        };
        Ok(Self { minding_case: build(false)?, ignoring_case: build(true)? })
    }

    pub fn as_str(&self) -> &str {
        self.minding_case.as_str()
    }

    pub fn is_found_in(&self, text: &[u8], ignore_case: bool) -> bool {
        self.regex(ignore_case).is_match(&String::from_utf8_lossy(text))
    }

    pub fn extract(&self, text: &[u8], ignore_case: bool) -> Extracted {
        let (regex, mut extracted) = (self.regex(ignore_case), Extracted::default());
        let first_group = usize::from(regex.captures_len() > 1);
        for captures in regex.captures_iter(&String::from_utf8_lossy(text)) {
            let groups = captures.iter().skip(first_group).flatten();
            let groups: Vec<_> = groups.filter(|group| !group.is_empty()).collect();
            if let Some(first) = groups.first() {
                let values: Vec<_> = groups.iter().map(|group| group.as_str()).collect();
                extracted.values += &(values.join(" ") + "\n");
                extracted.starts.push(first.start());
                extracted.first_match.get_or_insert_with(|| captures[0].to_owned());
            }
        }
        extracted
    }

    fn regex(&self, ignore_case: bool) -> &Regex {
        if ignore_case { &self.ignoring_case } else { &self.minding_case }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}
