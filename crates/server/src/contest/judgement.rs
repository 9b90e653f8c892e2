//! What judging found, and how much of that a team may know.

use crate::{ServerError, settings, store::Record};
use seedjudge_core::model::{CaseRecord, CaseResult, Grade, Hint, Language, SourceText, Verdict};
use seedjudge_grades::report::{Audience, Findings, FindingsView, findings_text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub findings: StoredFindings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredFindings {
    pub notes: Vec<String>,
    /// Not yet safe for a terminal.
    pub compiler_messages: String,
    pub usage: Option<Usage>,
    pub failure: Option<FailedCase>,
    pub hints: Vec<Hint>,
}

/// Over the cases that were run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub passed: usize,
    pub cases: usize,
    pub cpu_ms: f64,
    pub memory_kib: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedCase {
    pub record: CaseRecord,
    pub result: CaseResult,
}

pub struct JudgementView {
    pub findings: FindingsView,
    pub usage: Option<Usage>,
}

impl settings::Findings for StoredFindings {
    fn of(grade: Grade, cases: &[CaseRecord]) -> Self {
        let failure = grade.first_failure().and_then(|(index, result)| {
            Some(FailedCase { record: cases.get(index)?.clone(), result: result.clone() })
        });
        let built = grade.verdict != Verdict::CompileError;
        let usage =
            (built && grade.cases.iter().any(|case| case.verdict.is_some())).then(|| Usage {
                passed: grade.passed(),
                cases: grade.cases.len(),
                cpu_ms: grade.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max),
                memory_kib: grade.cases.iter().map(|case| case.memory_kib).max().unwrap_or(0),
            });
        Self {
            notes: grade.notes,
            compiler_messages: grade.build.map(|build| build.messages).unwrap_or_default(),
            usage,
            failure: if built { failure } else { None },
            hints: grade.hints,
        }
    }

    fn take_hints(&mut self, again: Grade) {
        self.hints = again.hints;
    }
}

impl Judgement {
    pub fn from_record(record: &Record) -> Result<Self, ServerError> {
        Ok(Self { verdict: record.verdict, findings: record.findings()? })
    }

    /// The only way from a judgement to a page or a terminal. Absent for a `JE`, which to a team
    /// is a run that is still pending.
    pub fn view(
        &self,
        audience: Audience,
        language: Option<Language>,
        sources: &[SourceText],
    ) -> Option<JudgementView> {
        if self.verdict == Verdict::JudgeError && !audience.is_teacher() {
            return None;
        }
        let StoredFindings { notes, compiler_messages, usage, failure, hints } = &self.findings;
        let cases = failure.iter().map(|failure| (&failure.record, &failure.result)).collect();
        let findings = Findings {
            notes,
            compiler_messages,
            hints,
            language,
            sources,
            cases,
            ..Findings::default()
        };
        // A program can spell out its input in the time and memory that it uses.
        let usage = if audience.sees_hidden_cases() { usage.clone() } else { None };
        Some(JudgementView { findings: findings.view(audience), usage })
    }

    /// What there is to say beyond the verdict, for a terminal.
    pub fn text(&self, audience: Audience, width: Option<usize>) -> String {
        let text = |view: JudgementView| findings_text(self.verdict, &view.findings, width);
        self.view(audience, None, &[]).map(text).unwrap_or_default()
    }
}
