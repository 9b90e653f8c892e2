use serde::{Deserialize, Serialize};

/// A likely cause of a failure. It rests on evidence and never changes a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// A stable name for the kind of cause, such as `known-mistake`.
    pub code: String,
    /// One or two plain sentences.
    pub text: String,
    /// The source that it points into, if it points into one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line of `file`, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Present when `text` draws on a hidden case: the fixed wording that a student reads instead.
    /// The student is then not shown the line either, since a hidden input can choose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) withheld_text: Option<String>,
}

impl Hint {
    pub(crate) fn new(code: &str, text: String) -> Self {
        Self { code: code.to_owned(), text, file: None, line: None, withheld_text: None }
    }

    /// It names a line, and no cause.
    pub(crate) fn is_observation(&self) -> bool {
        matches!(self.code.as_str(), "printed-by" | "ended-at" | "in-loop")
    }
}
