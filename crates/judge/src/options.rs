//! What a caller may choose about judging.

use std::num::NonZeroUsize;

/// How a [`Judge`](crate::Judge) works.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The most programs that run at once. There is never more than one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// Build and run everything again, whatever the cache holds.
    pub fresh: bool,
    /// Apply limits only, which lets programs read the answers and any other file.
    pub no_sandbox: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GradeOptions {
    /// As a contest does.
    pub stop_at_first_failure: bool,
    /// After a timeout, skip the other cases if none of them can change the score.
    pub stop_once_settled: bool,
    pub explain: Explain,
    /// Keep evidence of more cases, and more of each.
    pub verbose: bool,
    /// Take no execution from the cache. Builds and answers still come from it.
    pub run_again: bool,
}

/// How much work goes into hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Explain {
    Nothing,
    /// Whatever a few more executions can show.
    #[default]
    Quick,
    /// A second build with sanitizers too.
    Deep,
}
