//! Answer and output in, a match or the first difference out. Pure.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Ignores CRLF, trailing blanks and trailing blank lines.
    #[default]
    Lines,
    /// Every run of whitespace counts.
    Exact,
    /// Only the tokens count.
    Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Match,
    /// The right tokens in the wrong layout.
    Layout(Difference),
    Wrong(Difference),
}

/// Where the answer and the output first part, as byte offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub answer_offset: usize,
    pub output_offset: usize,
}
