//! The command that repeats a case.

use seedjudge_core::model::CaseRecord;
use seedjudge_core::model::text::{shell_word, visible};

pub struct Repeat(String);

impl Repeat {
    /// Absent where there is no path to give.
    pub fn new(submission: &str, problem: &str) -> Option<Self> {
        let path =
            |path: &str| word(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }));
        let command = format!("seedjudge diff {} {}", path(submission), option("problem", problem));
        (!submission.is_empty()).then_some(Self(command))
    }

    pub fn case(&self, record: &CaseRecord) -> String {
        match record.seed {
            Some(seed) => format!("{} --seed {seed}", self.0),
            None => format!("{} {}", self.0, option("case", &record.name)),
        }
    }
}

fn option(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, word(value))
}

/// Quoting leaves control characters as they are, and a terminal would act on them.
fn word(text: &str) -> String {
    if visible(text) == text {
        return shell_word(text);
    }
    format!("$'{}'", text.as_bytes().escape_ascii())
}
