use serde::{Deserialize, Serialize};

/// How well programs were contained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SandboxLevel {
    /// `--no-sandbox`: limits only. Every report says so.
    None,
    /// Files, the network and other processes were protected.
    Full,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Isolation {
    pub level: SandboxLevel,
    /// The mechanisms in force, such as `landlock-6` and `seccomp`.
    pub layers: Vec<String>,
}

impl Isolation {
    /// The sentence that every report of an unsandboxed run carries.
    pub fn warning(&self) -> Option<&'static str> {
        (self.level == SandboxLevel::None).then_some(
            "Graded without a sandbox (--no-sandbox): programs could read the answers and any other file.",
        )
    }
}
