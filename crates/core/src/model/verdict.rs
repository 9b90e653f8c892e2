use serde::{Deserialize, Serialize};
use std::fmt;

/// The outcome of one case, or of a whole submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// `AC`
    #[serde(rename = "AC")]
    Accepted,
    /// `WA`
    #[serde(rename = "WA")]
    WrongAnswer,
    /// `PE`: the right tokens in the wrong layout.
    #[serde(rename = "PE")]
    Presentation,
    /// `TLE`
    #[serde(rename = "TLE")]
    TimeLimit,
    /// `MLE`
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// `OLE`
    #[serde(rename = "OLE")]
    OutputLimit,
    /// `RE`: a crash or a non-zero exit.
    #[serde(rename = "RE")]
    RuntimeError,
    /// `CE`
    #[serde(rename = "CE")]
    CompileError,
    /// `JE`: could not be judged, so there is no score.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    #[doc(hidden)]
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::Presentation,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::JudgeError,
    ];

    /// The abbreviation, such as `AC`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// What the abbreviation stands for, such as `accepted`.
    pub fn meaning(self) -> &'static str {
        self.names().1
    }

    #[doc(hidden)]
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(code))
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::Presentation => ("PE", "wrong layout"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "run-time error"),
            Self::CompileError => ("CE", "does not build"),
            Self::JudgeError => ("JE", "could not be judged"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
