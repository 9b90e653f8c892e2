use super::{Cause, Values};
use serde::{Deserialize, Serialize};

/// A likely cause of a failure. It rests on evidence and never changes a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    /// The kind of cause, which reads as a stable name such as `known-mistake`.
    pub code: Cause,
    /// One or two plain sentences.
    pub text: String,
    /// The source that it points into, if it points into one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line of `file`, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What the variables of that line held, on a public case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub values: Option<Values>,
    /// The text without its case and its line, where the code alone does not say who fails alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub gist: Option<String>,
    /// Present when it draws on a hidden case, and always the same sentence. A student then learns
    /// nothing of the hint, since a program can let a hidden input choose which hint it gets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub withheld_text: Option<String>,
}

/// Starts each note that draws on a hidden case, and so is kept from students.
pub const HIDDEN_NOTE: &str = "on hidden cases, ";

#[doc(hidden)]
impl Hint {
    /// More would bury the one that matters.
    pub const MOST_SHOWN: usize = 4;

    pub fn new(code: Cause, text: String) -> Self {
        Self { code, text, file: None, line: None, values: None, gist: None, withheld_text: None }
    }

    pub fn withheld(self) -> Self {
        Self { withheld_text: Some("The program fails on a hidden case.".to_owned()), ..self }
    }

    pub fn is_withheld(&self) -> bool {
        self.withheld_text.is_some()
    }
}
