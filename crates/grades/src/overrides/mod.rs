//! Scores that the teacher sets by hand, which survive regrades.

mod file;
#[cfg(test)]
mod tests;

use super::figure::tidy;
use super::ledger::Pins;
use super::student::{Student, remark_on, unknown_id};
use file::{Change, Override};
use seedjudge_core::intake::read_text;
use seedjudge_core::model::text::{points, visible};
use seedjudge_core::model::{Adjustment, Grade, Gradebook, InputError, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The file that a new `--out` folder gets.
pub const BLANK: &str = include_str!("blank.toml");
const SHOWN_SOURCE: usize = 12;

#[derive(Default)]
pub struct Overrides {
    pub(super) path: PathBuf,
    pub(super) all: Vec<Override>,
    /// The file's full path, for the next grading to find, when it is not the `--out` folder's own.
    pub(super) outside: Option<String>,
}

/// A problem of the gradebook to be, and everyone who will be listed under it.
pub struct Known<'a> {
    pub problem: &'a str,
    pub max: f64,
    pub students: Vec<Student>,
}

impl Override {
    fn is_for(&self, problem: &str) -> bool {
        self.problem.as_ref().is_none_or(|named| named == problem)
    }

    fn wording(&self) -> String {
        match self.change {
            Change::Score(score) => format!("set to {}: {}", points(score), self.reason),
            Change::Adjust(by) if by < 0.0 => format!("{} taken off: {}", points(-by), self.reason),
            Change::Adjust(by) => format!("{} added: {}", points(by), self.reason),
        }
    }
}

impl Overrides {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Ok(Self {
            path: path.to_owned(),
            all: file::parse(path, &read_text(path)?)?,
            outside: None,
        })
    }

    pub(super) fn of_one(grade: &Grade, set: &SetScore) -> Self {
        // Every hash starts with an empty one, yet work that has come since is a change.
        let has_come = set.source.is_empty() && !grade.source_digest.is_empty();
        let rule = Override {
            line: 0,
            id: grade.id.clone(),
            problem: None,
            change: Change::Score(set.score),
            reason: set.reason.clone(),
            source: Some(if has_come { "no work".into() } else { set.source.clone() }),
        };
        Self { all: vec![rule], ..Self::default() }
    }

    pub(super) fn check(&self, classes: &[Known]) -> Result<(), InputError> {
        let mut lines = HashMap::new();
        for rule in &self.all {
            let error = |cause: String| InputError::at_line(&self.path, rule.line, cause);
            if rule.problem.is_none() && classes.len() > 1 {
                let names: Vec<_> = classes.iter().map(|class| class.problem).collect();
                return Err(error("this override does not say which problem it is for".into())
                    .with_hint(format!("add problem = \"…\", one of {}", names.join(", "))));
            }
            let Some(class) = classes.iter().find(|class| rule.is_for(class.problem)) else {
                continue;
            };
            if class.students.iter().all(|student| student.id != rule.id) {
                let cause = format!("no student of {} has the id `{}`", class.problem, rule.id);
                return Err(unknown_id(error(cause), &rule.id, &class.students));
            }
            if matches!(rule.change, Change::Score(score) if !(0.0..=class.max).contains(&score)) {
                return Err(error("this score is out of range".into()).with_hint(format!(
                    "{} gives 0 to {} points",
                    class.problem,
                    points(class.max)
                )));
            }
            if let Some(line) = lines.insert((class.problem, &rule.id), rule.line) {
                return Err(error(format!("{} already has an override, on line {line}", rule.id))
                    .with_hint("make the two into one"));
            }
        }
        Ok(())
    }

    pub(super) fn sets_score(&self, problem: &str, id: &str) -> bool {
        let mut theirs = self.all.iter().filter(|rule| rule.id == id && rule.is_for(problem));
        theirs.any(|rule| matches!(rule.change, Change::Score(_)))
    }

    /// `before` is the gradebook that the teacher looked at while writing any new override.
    pub(super) fn apply(
        &self,
        problem: &mut ProblemGrades,
        before: Option<&ProblemGrades>,
        pins: &mut Pins,
    ) -> Vec<String> {
        let (mut remarks, old_pins) = (Vec::new(), std::mem::take(pins));
        for rule in self.all.iter().filter(|rule| rule.is_for(&problem.name)) {
            let is_theirs = |grade: &&Grade| grade.id == rule.id;
            let seen = before.and_then(|before| before.submissions.iter().find(is_theirs));
            let Some(grade) = problem.submissions.iter_mut().find(|g| g.id == rule.id) else {
                continue;
            };
            let key = format!("{}: {}", rule.id, rule.wording());
            let pin = old_pins.get(&key).unwrap_or(&seen.unwrap_or(grade).source_digest).clone();
            let stale = match &rule.source {
                Some(source) => !grade.source_digest.starts_with(source),
                None => pin != grade.source_digest,
            };
            pins.insert(key, if stale { pin } else { grade.source_digest.clone() });
            let place = format!("{}:{}: {}", self.path.display(), rule.line, rule.id);
            let earned = grade.score;
            grade.score = match (rule.change, grade.score) {
                (Change::Score(score), _) => Some(score),
                (Change::Adjust(by), Some(score)) => {
                    Some(tidy(score + by).min(grade.max_score).max(0.0))
                }
                (Change::Adjust(_), None) => {
                    remarks.push(format!("{place} has no score to adjust; `score` would set one"));
                    continue;
                }
            };
            let source: String = grade.source_digest.chars().take(SHOWN_SOURCE).collect();
            if stale {
                remarks.push(format!(
                    "{place}'s submission has changed since this override was written. It still \
                     applies: remove it, or confirm it with source = \"{source}\""
                ));
            }
            grade.adjustments.push(Adjustment { stale, ..Adjustment::new(rule.wording()) });
            if let (Change::Score(score), Some(earned)) = (rule.change, earned)
                && score < earned
            {
                let reason = format!(
                    "the score that is set is below the {} that the work earns",
                    points(earned)
                );
                let needs_attention = rule.source.is_none();
                if needs_attention && !stale {
                    remarks.push(format!(
                        "{place}: {reason}. If that is meant, confirm it with source = \"{source}\""
                    ));
                }
                grade.adjustments.push(Adjustment {
                    needs_attention,
                    for_teacher: true,
                    ..Adjustment::new(reason)
                });
            }
        }
        remarks.into_iter().map(visible).collect()
    }

    /// One file may serve a whole course, so other problems are no error. They may be typos.
    pub(super) fn unused(&self, gradebook: &Gradebook) -> Option<String> {
        let named = self.all.iter().filter_map(|rule| rule.problem.as_deref());
        let mut names: Vec<_> =
            named.filter(|name| gradebook.problems.iter().all(|p| p.name != *name)).collect();
        names.sort_unstable();
        names.dedup();
        remark_on(&format!("{}: not used, as not graded here", self.path.display()), &names)
    }
}

/// An override that was given in the browser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetScore {
    pub score: f64,
    pub reason: String,
    /// The hash of the sources that counted at the time. Empty when there were none.
    pub source: String,
}
