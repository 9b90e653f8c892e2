//! The keys of a package's YAML files. Drafts and tools mix the versions, so all are known at once.
#![expect(
    dead_code,
    reason = "a key that changes no grade is here only to be known; `unused` tells of it"
)]

use super::yaml::{Number, Range, Verdicts, Words};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use serde_saphyr::Spanned;
use std::{collections::BTreeMap, path::PathBuf};

pub type Seconds = Number<1, 3_600_000, 1000>;
pub type Mebibytes = Number<1, 1_048_576>;
pub type Points = Number<-1_000_000_000_000, 1_000_000_000_000>;

/// `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemKeys {
    pub r#type: Option<Spanned<Words>>,
    pub validation: Option<Spanned<Words>>,
    pub validator_flags: Option<Spanned<Words>>,
    pub grading: Option<Grading>,
    pub scoring: Option<Grading>,
    pub name: Option<Spanned<Value>>,
    pub uuid: Option<IgnoredAny>,
    pub limits: Option<LimitKeys>,
    pub languages: Option<Spanned<Words>>,
    pub constants: Option<BTreeMap<String, Value>>,
    problem_format_version: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
    libraries: IgnoredAny,
    allow_file_writing: IgnoredAny,
}

/// But for `objective`, these are older than the legacy format, and overrule every group's own.
#[derive(Default, Deserialize)]
pub struct Grading {
    pub objective: Option<Spanned<String>>,
    pub accept_score: Option<Points>,
    pub reject_score: Option<Points>,
    pub range: Option<Range>,
    pub on_reject: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitKeys {
    pub time_limit: Option<Seconds>,
    pub time_multiplier: Option<Number<1, 1000>>,
    pub time_multipliers: Option<TimeMultipliers>,
    pub time_resolution: Option<Seconds>,
    pub memory: Option<Mebibytes>,
    pub output: Option<Number<1, 1024>>,
    pub code: Option<IgnoredAny>,
    pub compilation_time: Option<Seconds>,
    pub compilation_memory: Option<Mebibytes>,
    pub validation_time: Option<Seconds>,
    pub validation_memory: Option<Mebibytes>,
    pub validation_output: Option<Mebibytes>,
    time_safety_margin: IgnoredAny,
    validation_passes: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeMultipliers {
    pub ac_to_time_limit: Option<Number<1, 1000>>,
    time_limit_to_tle: Option<IgnoredAny>,
}

/// `testdata.yaml`, `test_group.yaml`, or a case's own file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DataKeys {
    #[serde(skip)]
    pub path: PathBuf,
    pub input_validator_args: Option<Spanned<Value>>,
    pub input_validator_flags: Option<Spanned<Value>>,
    pub output_validator_args: Option<Spanned<Words>>,
    pub output_validator_flags: Option<Spanned<Words>>,
    pub on_reject: Option<OnReject>,
    pub grader_flags: Option<Spanned<Words>>,
    pub accept_score: Option<Points>,
    pub reject_score: Option<Points>,
    pub range: Option<Range>,
    pub max_score: Option<Spanned<MaxScore>>,
    pub score_aggregation: Option<Spanned<Aggregation>>,
    pub require_pass: Option<Spanned<Words>>,
    pub scoring: Option<DraftScoring>,
    pub grading: Option<Spanned<String>>,
    pub args: Option<Spanned<Words>>,
    pub static_validation_score: Option<Spanned<String>>,
    pub static_validator_args: IgnoredAny,
    pub input_visualizer_args: IgnoredAny,
    pub output_visualizer_args: IgnoredAny,
    pub full_feedback: IgnoredAny,
    pub hint: IgnoredAny,
    pub description: IgnoredAny,
}

/// How 2023-07 wrote `max_score`, `score_aggregation` and `require_pass`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DraftScoring {
    score: Option<Spanned<MaxScore>>,
    max_score: Option<Spanned<MaxScore>>,
    aggregation: Option<Spanned<Aggregation>>,
    require_pass: Option<Spanned<Words>>,
}

impl DataKeys {
    /// With the draft's keys under their present names.
    pub fn updated(mut self) -> Self {
        if let Some(draft) = self.scoring.take() {
            self.max_score = self.max_score.or(draft.max_score).or(draft.score);
            self.score_aggregation = self.score_aggregation.or(draft.aggregation);
            self.require_pass = self.require_pass.or(draft.require_pass);
        }
        self
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "a number of points, or `unbounded`")]
pub enum MaxScore {
    Unbounded,
    #[serde(untagged)]
    Points(Number<0, 1_000_000_000_000>),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

/// What `submissions.yaml` says of the solutions that one pattern matches.
#[derive(Default, Deserialize)]
pub struct SolutionKeys {
    pub language: Option<String>,
    pub permitted: Option<Verdicts>,
    pub required: Option<Verdicts>,
    pub score: Option<Range>,
    pub message: Option<IgnoredAny>,
    pub use_for_time_limit: Option<Words>,
    authors: Option<IgnoredAny>,
    /// A map among these has the same keys, for the cases that its name matches.
    #[serde(flatten)]
    pub others: BTreeMap<String, Value>,
}
