use super::Values;
use serde::{Deserialize, Serialize};

/// A small change with which a failing submission passes every case. It never changes a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// In the order of the files and their lines.
    pub edits: Vec<Edit>,
    /// How much of it the student sees.
    #[serde(default)]
    #[doc(hidden)]
    pub shown: Disclosure,
}

/// A fix that was found with the hidden cases left out. A student sees it in place of the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicFix {
    /// The sentence that announces it.
    pub text: String,
    #[serde(flatten)]
    pub fix: Fix,
    /// What the variables of its first line held, on a public case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub values: Option<Values>,
}

/// Replaces one whole line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// The path of the source.
    pub file: String,
    /// Counted from 1, as in the student's file.
    pub line: usize,
    /// The line as it is. Not yet safe for a terminal.
    pub before: String,
    /// Empty, one line or several. Not yet safe for a terminal.
    pub after: String,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Disclosure {
    /// Which lines must change.
    #[default]
    Line,
    /// The change itself.
    Edit,
    /// Nothing.
    Off,
}
