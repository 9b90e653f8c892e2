//! How a harness is told what to run, and what it says afterwards.

use seedjudge_core::model::Execution;
use serde_json::Value;

/// The runtimes name these two as well.
pub const PROBE_VARIABLE: &str = "SEEDJUDGE_PROBE";
pub const REPORT_FILE: &str = "seedjudge-report";

pub enum Report {
    /// The program ended before the probe did.
    Missing,
    /// What a call returned, or whether a test passed.
    Value(Value),
    /// The student's fault, in words.
    Failed(String),
    /// An exception that nothing caught ended the probe.
    Raised,
    /// The teacher's or the machine's.
    CannotRun(String),
}

impl Report {
    pub fn of(execution: &Execution) -> Self {
        let file = execution.written.iter().find(|file| file.path == REPORT_FILE);
        let text = String::from_utf8_lossy(file.and_then(|it| it.bytes.as_deref()).unwrap_or(b""));
        match text.split_at_checked(1) {
            Some(("!", why)) => Self::Failed(why.to_owned()),
            Some(("?", why)) => Self::CannotRun(why.to_owned()),
            Some(("^", "")) => Self::Raised,
            _ => serde_json::from_str(&text).map_or(Self::Missing, Self::Value),
        }
    }
}
