//! One case of one grade, ready to draw.

use super::{Listing, Repeat};
use crate::model::text::visible;
use crate::model::{CaseRecord, CaseResult, Evidence, Verdict};
use crate::report::mismatch::Mismatch;
use crate::report::summary::one_line;
use serde::Serialize;

const LINES: usize = 10;

#[derive(Serialize)]
pub struct CaseView {
    pub name: String,
    /// Absent when it was not run.
    pub verdict: Option<Verdict>,
    pub failed: bool,
    pub detail: Detail,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Detail {
    Shown {
        hidden: bool,
        reason: Option<String>,
        cpu_ms: f64,
        memory_kib: u64,
        exhibits: Option<Box<Exhibits>>,
        command: Option<String>,
    },
    /// Holds nothing, so no format can leak it.
    Withheld,
}

/// A failure's evidence. It has either a mismatch or an output.
#[derive(Serialize)]
pub struct Exhibits {
    pub input: Listing,
    pub mismatch: Option<Mismatch>,
    pub output: Option<Listing>,
    pub stderr: Option<Listing>,
    /// For the teacher alone.
    pub judge_message: Option<Listing>,
}

impl CaseView {
    pub fn alone(record: &CaseRecord, result: &CaseResult) -> Self {
        Self::shown(record, result, None)
    }

    pub(super) fn shown(record: &CaseRecord, result: &CaseResult, repeat: Option<&Repeat>) -> Self {
        let exhibits = |evidence| Box::new(Exhibits::new(record, result.verdict, evidence));
        let detail = Detail::Shown {
            hidden: result.hidden,
            reason: result.reason.as_deref().map(one_line),
            cpu_ms: result.cpu_ms,
            memory_kib: result.memory_kib,
            exhibits: result.evidence.as_deref().map(exhibits),
            command: repeat.filter(|_| result.failed()).map(|repeat| repeat.case(record)),
        };
        Self {
            name: visible(&result.name),
            verdict: result.verdict,
            failed: result.failed(),
            detail,
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match &self.detail {
            Detail::Shown { reason, .. } => reason.as_deref(),
            Detail::Withheld => None,
        }
    }
}

impl Exhibits {
    fn new(record: &CaseRecord, verdict: Option<Verdict>, evidence: &Evidence) -> Self {
        let Evidence { output, stderr, .. } = evidence;
        // A program that was stopped before it printed anything has nothing to compare.
        let finished = matches!(verdict, Some(Verdict::WrongAnswer | Verdict::Presentation));
        let answer = evidence.answer.as_ref().filter(|_| finished || output.total_bytes > 0);
        let mismatch = answer
            .zip(evidence.difference)
            .and_then(|(answer, at)| Mismatch::new(&evidence.comparison, answer, output, at));
        let message = evidence.judge_message.as_deref().filter(|text| !text.trim().is_empty());
        Self {
            input: Listing::of_excerpt(&record.input, LINES),
            output: mismatch.is_none().then(|| Listing::of_excerpt(output, LINES)),
            mismatch,
            stderr: (stderr.total_bytes > 0).then(|| Listing::of_excerpt(stderr, LINES)),
            judge_message: message.map(|text| Listing::of_text(text, LINES)),
        }
    }
}
