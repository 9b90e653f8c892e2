//! Scores that the teacher sets by hand, which survive regrades.

mod file;
#[cfg(test)]
mod tests;

use super::final_score::{Change, Override, ToDo};
use super::ledger::ProblemLedger;
use super::marks::SHOWN_SOURCE;
use super::student::{Student, remark_on, unknown_id};
use file::Entry;
use seedjudge_core::intake::read_text;
use seedjudge_core::model::text::{points, visible};
use seedjudge_core::model::{Grade, Gradebook, InputError, ProblemGrades};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// The file that a new `--out` folder gets.
pub const BLANK: &str = include_str!("blank.toml");
/// The `source` of an override for a student who has handed in nothing.
pub const NO_WORK: &str = "no work";

#[derive(Default)]
pub struct Overrides {
    pub(super) path: PathBuf,
    pub(super) all: Vec<Entry>,
    /// The file's full path, for the next grading to find, when it is not the `--out` folder's own.
    pub(super) outside: Option<String>,
}

/// A problem of the gradebook to be, and everyone who will be listed under it.
pub struct Known<'a> {
    pub problem: &'a str,
    pub max: f64,
    pub students: Vec<Student>,
}

impl Overrides {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let all = file::parse(path, &read_text(path)?)?;
        Ok(Self { path: path.to_owned(), all, outside: None })
    }

    pub(super) fn check(&self, classes: &[Known]) -> Result<(), InputError> {
        let mut lines = HashMap::new();
        for entry in &self.all {
            let error = |cause: String| InputError::at_line(&self.path, entry.line, cause);
            if entry.problem.is_none() && classes.len() > 1 {
                let names: Vec<_> = classes.iter().map(|class| class.problem).collect();
                return Err(error("this override does not say which problem it is for".into())
                    .with_hint(format!("add problem = \"…\", one of {}", names.join(", "))));
            }
            let Some(class) = classes.iter().find(|class| entry.is_for(class.problem)) else {
                continue;
            };
            if class.students.iter().all(|student| student.id != entry.id) {
                let cause = format!("no student of {} has the id `{}`", class.problem, entry.id);
                return Err(unknown_id(error(cause), &entry.id, &class.students));
            }
            if matches!(entry.decided.change, Change::Score(score) if !(0.0..=class.max).contains(&score))
            {
                let hint = format!("{} gives 0 to {} points", class.problem, points(class.max));
                return Err(error("this score is out of range".into()).with_hint(hint));
            }
            if let Some(line) = lines.insert((class.problem, &entry.id), entry.line) {
                return Err(error(format!("{} already has an override, on line {line}", entry.id))
                    .with_hint("make the two into one"));
            }
        }
        Ok(())
    }

    /// By id, the overrides on a problem. The ledger keeps the work and the points that each was
    /// written for. For a new one they are those of `before`, which the teacher was looking at.
    pub(super) fn on(
        &self,
        problem: &ProblemGrades,
        before: Option<&ProblemGrades>,
        ledger: &mut ProblemLedger,
    ) -> HashMap<&str, Override> {
        let sources = std::mem::take(&mut ledger.override_sources);
        let maxima = std::mem::take(&mut ledger.override_points);
        let mut found = HashMap::new();
        for entry in self.all.iter().filter(|entry| entry.is_for(&problem.name)) {
            let is_theirs = |grade: &&Grade| grade.id == entry.id;
            let Some(grade) = problem.submissions.iter().find(is_theirs) else { continue };
            let seen = before.and_then(|it| it.submissions.iter().find(is_theirs)).unwrap_or(grade);
            let key = format!("{}: {}", entry.id, entry.decided.wording());
            let written_for = sources.get(&key).unwrap_or(&seen.source_digest);
            let is_stale = match &entry.source {
                Some(source) => !source_of(grade).starts_with(source),
                None => *written_for != grade.source_digest,
            };
            let seen_most = match entry.decided.change {
                Change::Score(score) if score > seen.max_score => grade.max_score,
                _ => seen.max_score,
            };
            let out_of = entry.decided.out_of.or(maxima.get(&key).copied()).unwrap_or(seen_most);
            let source = if is_stale { written_for } else { &grade.source_digest };
            ledger.override_sources.insert(key.clone(), source.clone());
            ledger.override_points.insert(key, out_of);
            found.insert(
                &*entry.id,
                Override { is_stale, out_of: Some(out_of), ..entry.decided.clone() },
            );
        }
        found
    }

    /// What to write in the file, if that is where this is done.
    pub(super) fn remedy(&self, problem: &str, grade: &Grade, to_do: ToDo) -> Option<String> {
        let confirm = format!("confirm it with source = \"{:.SHOWN_SOURCE$}\"", source_of(grade));
        let remedy = match to_do {
            ToDo::Mark | ToDo::ConfirmMarks | ToDo::GiveTime => return None,
            ToDo::SetScore => " has no score to adjust; `score` would set one".to_owned(),
            ToDo::ConfirmPoints => format!(
                " has no score, as this override was written for other points. Correct it, or \
                 confirm it with out_of = {}",
                grade.max_score
            ),
            ToDo::ConfirmWork => format!(
                "'s submission has changed since this override was written. It still applies: \
                 remove it, or {confirm}"
            ),
            ToDo::ConfirmLowScore => {
                format!(" earns more than the score that is set. If that is meant, {confirm}")
            }
        };
        let entry = self.all.iter().find(|entry| entry.id == grade.id && entry.is_for(problem))?;
        Some(visible(format!("{}:{}: {}{remedy}", self.path.display(), entry.line, entry.id)))
    }

    /// One file may serve a whole course, so other problems are no error. They may be typos.
    pub(super) fn unused(&self, gradebook: &Gradebook) -> Option<String> {
        let named = self.all.iter().filter_map(|entry| entry.problem.as_deref());
        let is_unused = |name: &&str| gradebook.problems.iter().all(|it| it.name != *name);
        let names: BTreeSet<_> = named.filter(is_unused).collect();
        remark_on(&format!("{}: not used, as not graded here", self.path.display()), names)
    }
}

fn source_of(grade: &Grade) -> &str {
    if grade.source_digest.is_empty() { NO_WORK } else { &grade.source_digest }
}
