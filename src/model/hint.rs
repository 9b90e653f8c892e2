use serde::{Deserialize, Serialize};

/// A likely cause of a failure. It rests on evidence and never changes a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// A stable name for the kind of cause, such as `known-mistake`.
    pub code: String,
    /// One or two plain sentences.
    pub text: String,
    /// Present when `text` draws on a hidden case: the fixed wording that a student reads instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) withheld_text: Option<String>,
}
