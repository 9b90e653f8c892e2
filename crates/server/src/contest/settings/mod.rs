//! A contest as its organiser describes it in `contest.toml`.

mod file;
#[cfg(test)]
mod tests;

use super::schedule::{Phase, Schedule};
use super::standings::Run;
use super::{RunLog, Team};
use crate::{ListedProblem, ServerError, Store, store::StoredRun};
use jiff::Timestamp;
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_grades::report::Audience;
use std::collections::HashMap;
use std::path::PathBuf;

const FILE_NAME: &str = "contest.toml";
/// Minutes for each rejection, as in the ICPC.
pub const DEFAULT_PENALTY: u32 = 20;

#[derive(Clone, Debug)]
pub struct Contest {
    pub folder: PathBuf,
    /// `contest.toml`, then the roster.
    pub files: Vec<PathBuf>,
    pub title: String,
    pub schedule: Schedule,
    pub penalty: u32,
    /// Teams get hints during the contest, in wording that gives no hidden case away.
    pub hints_at_once: bool,
    /// In the order of their letters.
    pub problems: Vec<ListedProblem>,
    pub teams: Vec<Team>,
}

impl Contest {
    pub fn listed_problem(&self, letter: &str) -> Result<&ListedProblem, InputError> {
        let found = self.problems.iter().find(|it| it.key.eq_ignore_ascii_case(letter.trim()));
        found.ok_or_else(|| {
            InputError::new(format_args!("there is no problem `{}`", quoted(letter)))
                .with_hint(format_args!("the problems are {}", self.letters().join(", ")))
        })
    }

    pub fn team(&self, id: &str) -> Result<&Team, InputError> {
        Team::find(&self.teams, id, "team")
    }

    /// What a team may see of its runs at this moment.
    pub fn team_audience(&self, now: Timestamp) -> Audience {
        match self.schedule.phase(now) {
            Phase::Over => Audience::STUDENT_AFTER_RELEASE,
            _ => Audience::Student { hints: self.hints_at_once, hidden_cases: false },
        }
    }

    pub fn letters(&self) -> Vec<String> {
        self.problems.iter().map(|problem| problem.key.clone()).collect()
    }

    /// The runs that were made in the contest's hours, which a rehearsal's were not.
    pub fn runs_in(&self, store: &Store) -> Result<Vec<StoredRun>, ServerError> {
        let mut runs = store.runs(None)?;
        runs.retain(|run| self.schedule.elapsed(run.at).is_some());
        Ok(runs)
    }

    /// Leaves out the runs that no longer fit the settings: those of a team or a problem that was
    /// removed, and those outside the contest's hours, such as a rehearsal's.
    pub fn run_log(&self, stored: &[StoredRun]) -> RunLog {
        let letters = self.letters();
        let teams: HashMap<_, _> =
            self.teams.iter().map(|team| team.id.to_lowercase()).zip(0..).collect();
        let run = |run: &StoredRun| {
            Some(Run {
                time: self.schedule.elapsed(run.at)?,
                team: *teams.get(&run.account.to_lowercase())?,
                problem: letters.iter().position(|letter| *letter == run.problem)?,
                verdict: run.verdict,
            })
        };
        RunLog {
            runs: stored.iter().filter_map(run).collect(),
            title: self.title.clone(),
            start: self.schedule.start,
            duration: Some(self.schedule.duration),
            penalty: self.penalty,
            teams: self.teams.clone(),
            letters,
        }
    }
}

fn quoted(text: &str) -> String {
    visible(shortened(text, 64))
}
