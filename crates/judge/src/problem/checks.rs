//! What `check` proves a problem with.

use super::tool::Tool;
use seedjudge_core::model::{Disclosure, Verdict};

#[derive(Clone, Debug, Default)]
pub struct Checks {
    pub proof: Proof,
    pub mistakes: Vec<Mistake>,
    /// How much of a proven fix a student sees.
    pub fixes: Disclosure,
    pub solutions: Vec<Solution>,
    /// Several groups may hold the same input, to score it in each.
    pub groups_share_inputs: bool,
    /// A validator in a language that is not installed is passed over.
    pub validators_are_optional: bool,
    /// Oddities met while loading.
    pub warnings: Vec<String>,
    /// Settings and files that have no effect here. Each is a warning, however many there are.
    pub unused: Vec<String>,
    /// What the problem holds that cannot be tried, and why.
    pub skipped: Vec<String>,
}

impl Checks {
    pub fn warn(&mut self, oddity: impl Into<String>) {
        self.warnings.push(oddity.into());
    }
}

/// What shows that the answers are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Proof {
    #[default]
    Reference,
    AcceptedSolutions,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub tool: Tool,
    pub hint: String,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub tool: Tool,
    /// Its folder under `submissions/`, such as `accepted`.
    pub folder: String,
    pub promises: Vec<Promise>,
    /// The cases on which an inferred time limit must leave room for it.
    pub timed_cases: Vec<usize>,
}

impl Solution {
    /// No time limit is inferred from wrong solutions alone, since they may be far too quick.
    pub fn proves_time_limit(&self) -> bool {
        let may_pass = |promise: &Promise| promise.required.contains(&Verdict::Accepted);
        !self.timed_cases.is_empty() && self.promises.iter().all(may_pass)
    }
}

/// What a jury solution must get. Its verdicts are the format's four: `AC`, `WA`, `TLE` and `RE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Promise {
    /// Indices into the problem's cases.
    pub cases: Vec<usize>,
    /// Every case has one of these.
    pub permitted: Vec<Verdict>,
    /// Some case has one of these.
    pub required: Vec<Verdict>,
    /// The least and the most that it may score.
    pub score: Option<(f64, f64)>,
    /// It scores something, but not everything.
    pub partial: bool,
}
