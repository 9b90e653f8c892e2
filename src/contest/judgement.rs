//! What judging found, and how much of that a team may know.

use super::{Contest, Phase};
use crate::model::{CaseRecord, CaseResult, Grade, Hint, Verdict};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Hints were looked for. That takes further builds, so no verdict waits for it.
    pub explained: bool,
    pub findings: Findings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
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

/// Who is reading a judgement, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Judge,
    TeamDuringContest { hints: bool },
    TeamAfterEnd,
}

impl Audience {
    pub fn team_of(contest: &Contest, now: Timestamp) -> Self {
        match contest.schedule.phase(now) {
            Phase::Over => Self::TeamAfterEnd,
            _ => Self::TeamDuringContest { hints: contest.hints_at_once },
        }
    }

    pub fn gets_hints(self) -> bool {
        self != Self::TeamDuringContest { hints: false }
    }
}

impl Judgement {
    pub fn of(grade: Grade, cases: &[CaseRecord], explained: bool) -> Self {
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
        let findings = Findings {
            notes: grade.notes,
            compiler_messages: grade.build.map(|build| build.messages).unwrap_or_default(),
            usage,
            failure: failure.filter(|_| built),
            hints: grade.hints,
        };
        Self { verdict: grade.verdict, explained, findings }
    }

    pub fn not_judged(why: String) -> Self {
        let findings = Findings { notes: vec![why], ..Findings::default() };
        Self { verdict: Verdict::JudgeError, explained: true, findings }
    }

    /// Every judgement passes through here on its way to a page or a terminal.
    pub fn disclosed_to(mut self, audience: Audience) -> Self {
        let findings = &mut self.findings;
        if audience == Audience::Judge {
            return self;
        }
        if self.verdict == Verdict::JudgeError {
            // Why our side failed can name the problem's files and quote its checker.
            *findings = Findings::default();
        }
        if let Some(evidence) = findings.failure.as_mut().and_then(|it| it.result.evidence.as_mut())
        {
            evidence.judge_message = None;
        }
        if let Audience::TeamDuringContest { hints } = audience {
            // A program can spell out its input in the time and memory that it uses.
            findings.usage = None;
            findings.failure.take_if(|failure| failure.record.hidden);
            findings.hints.retain(|_| hints);
            for hint in &mut findings.hints {
                hint.text = hint.withheld_text.take().unwrap_or_else(|| hint.text.clone());
            }
        }
        self
    }
}
