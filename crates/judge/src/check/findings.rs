//! What a check has found so far.

use crate::error::JudgeError;
use crate::pool;
use crate::prepared::{Prepared, ReadyCase};

/// How many findings of one kind are listed before the rest are counted.
const LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Passed,
    Skipped,
    Warning,
    Failed,
    /// Something could not be judged.
    NotJudged,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub level: Level,
    /// Not yet safe for a terminal.
    pub text: String,
}

impl Level {
    pub(super) fn of(self, text: impl Into<String>) -> Finding {
        Finding { level: self, text: text.into() }
    }
}

impl From<JudgeError> for Finding {
    fn from(error: JudgeError) -> Self {
        match &error {
            JudgeError::Problem(fault) => Level::Failed
                .of(fault.hint().map_or(fault.to_string(), |it| format!("{fault}\n{it}"))),
            _ => Level::NotJudged.of(error.to_string()),
        }
    }
}

/// One problem's check under way.
pub struct Check {
    pub prepared: Prepared,
    pub findings: Vec<Finding>,
}

impl Check {
    pub fn add(&mut self, level: Level, text: impl Into<String>) {
        self.findings.push(level.of(text));
    }

    /// Adds the first few, and returns whether there were any.
    pub fn list(&mut self, findings: impl IntoIterator<Item = Finding>) -> bool {
        let (mut findings, before) = (findings.into_iter(), self.findings.len());
        self.findings.extend(findings.by_ref().take(LISTED));
        let rest: Vec<_> = findings.map(|finding| finding.level).collect();
        if let Some(&level) = rest.iter().max() {
            self.add(level, format!("and {} more", rest.len()));
        }
        self.findings.len() > before
    }

    pub fn on_each_case<R: Send + Sync>(
        &self,
        work: impl Fn(usize, &ReadyCase) -> R + Sync,
    ) -> Vec<R> {
        let cases: Vec<_> = self.prepared.cases.iter().enumerate().collect();
        pool::map(&cases, self.prepared.executor.jobs, |&(index, case)| work(index, case))
    }
}
