use serde::{Deserialize, Serialize};

/// A change that the teacher's rules made to a judged score: an override or a late penalty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// What changed and why, for the student to read: `late: -10%`.
    pub reason: String,
    /// The submission is no longer the one that this was written for.
    pub stale: bool,
}
