use serde::{Deserialize, Serialize};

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
