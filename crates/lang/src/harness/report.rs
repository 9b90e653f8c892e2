//! How a harness is told what to run, and what it says afterwards.

use seedjudge_core::model::Execution;
use serde_json::Value;
use std::borrow::Cow;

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
        let whole = text_of(execution);
        let text = split_doubt(&whole).map_or(&*whole, |(_, rest)| rest);
        match text.split_at_checked(1) {
            Some(("!", why)) => Self::Failed(why.to_owned()),
            Some(("?", why)) => Self::CannotRun(why.to_owned()),
            Some(("^", "")) => Self::Raised,
            _ => serde_json::from_str(text).map_or(Self::Missing, Self::Value),
        }
    }

    /// Why the probe may not have seen what it would in a real run of the program.
    pub fn doubt(execution: &Execution) -> Option<String> {
        split_doubt(&text_of(execution)).map(|(doubt, _)| doubt.to_owned())
    }
}

fn text_of(execution: &Execution) -> Cow<'_, str> {
    let file = execution.written.iter().find(|file| file.path == REPORT_FILE);
    String::from_utf8_lossy(file.and_then(|it| it.bytes.as_deref()).unwrap_or(b""))
}

/// A doubt is a first line that starts with `~`.
fn split_doubt(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('~')?.split_once('\n')
}
