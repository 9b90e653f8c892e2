use super::{Difference, Excerpt, text::visible};
use serde::{Deserialize, Serialize};
use std::fmt;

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
