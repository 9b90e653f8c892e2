use serde::{Deserialize, Serialize};

/// What the teacher's rules made of a judged score, such as an override or a late penalty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// What changed and why, for the student to read: `late: -10%`.
    pub reason: String,
    /// The submission is no longer the one that this was written for.
    pub stale: bool,
    /// The score is in doubt until the teacher has looked at this.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_attention: bool,
    /// A warning about the teacher's own decision, which no student reads.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_teacher: bool,
}

impl Adjustment {
    pub fn new(reason: String) -> Self {
        Self { reason, stale: false, needs_attention: false, for_teacher: false }
    }
}
