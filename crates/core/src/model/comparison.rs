use super::{Excerpt, text::visible};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What counts as the same as the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Ignores CRLF, trailing blanks and trailing blank lines.
    #[default]
    Lines,
    /// Every run of whitespace counts.
    Exact,
    /// Only the tokens count.
    Tokens,
}

/// Where the answer and the output first part, as byte offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub answer_offset: usize,
    pub output_offset: usize,
}

/// Something that a case judges, beside the whole of standard output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    /// What `extract` captures in standard output.
    Extracted,
    Stderr,
    File(String),
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Extracted => f.write_str("the values that count"),
            Self::Stderr => f.write_str("standard error"),
            Self::File(path) => f.write_str(&visible(path)),
        }
    }
}

/// What a channel held, beside what it should hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideEvidence {
    pub channel: Channel,
    /// Absent where a pattern decides.
    pub answer: Option<Excerpt>,
    pub found: Excerpt,
    pub difference: Option<Difference>,
}
