//! A contest as its organiser describes it in `contest.toml`.

mod file;
#[cfg(test)]
mod tests;

use super::roster::{JUDGE, Team};
use super::schedule::{Phase, Schedule};
use super::standings::Run;
use super::{RunLog, StoredRun};
use crate::model::InputError;
use crate::model::text::{shortened, visible};
use crate::problem::Problem;
use crate::report::Audience;
use jiff::Timestamp;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

const FILE_NAME: &str = "contest.toml";
/// Minutes for each rejection, as in the ICPC.
pub const DEFAULT_PENALTY: u32 = 20;

#[derive(Clone, Debug)]
pub struct Contest {
    pub folder: PathBuf,
    pub title: String,
    pub schedule: Schedule,
    pub penalty: u32,
    /// Teams get hints during the contest, in wording that gives no hidden case away.
    pub hints_at_once: bool,
    /// In the order of their letters.
    pub problems: Vec<ListedProblem>,
    pub teams: Vec<Team>,
}

/// A problem's place in a contest.
#[derive(Clone, Debug)]
pub struct ListedProblem {
    pub letter: String,
    /// A path from the contest's folder, or a name in `problems/`.
    written: PathBuf,
}

impl Contest {
    /// When its `contest.toml` was last saved, which may be since it was loaded.
    pub fn saved_at(&self) -> Option<SystemTime> {
        self.folder.join(FILE_NAME).metadata().and_then(|file| file.modified()).ok()
    }

    pub fn load_problem(&self, problem: &ListedProblem) -> Result<Problem, InputError> {
        let beside = self.folder.join(&problem.written);
        let is_name = problem.written.components().count() == 1;
        let is_beside = beside.exists() || beside.with_extension("toml").exists();
        Problem::find(if is_name && !is_beside { &problem.written } else { &beside })
    }

    pub fn listed_problem(&self, letter: &str) -> Result<&ListedProblem, InputError> {
        let found = self.problems.iter().find(|it| it.letter.eq_ignore_ascii_case(letter.trim()));
        found.ok_or_else(|| {
            InputError::new(format_args!("there is no problem `{}`", quoted(letter)))
                .with_hint(format_args!("the problems are {}", self.letters().join(", ")))
        })
    }

    pub fn team(&self, id: &str) -> Result<&Team, InputError> {
        self.teams.iter().find(|team| team.answers_to(id)).ok_or_else(|| {
            let wanted = quoted(id).to_lowercase();
            let distance = |team: &&Team| {
                let distance = |text: &str| strsim::levenshtein(&text.to_lowercase(), &wanted);
                distance(&team.id).min(distance(&team.name))
            };
            let closest = self.teams.iter().min_by_key(distance).map_or("", |team| &team.id);
            InputError::new(format_args!("there is no team `{}`", quoted(id)))
                .with_hint(format_args!("the closest id is `{closest}`"))
        })
    }

    /// What a team may see of its runs at this moment.
    pub fn team_audience(&self, now: Timestamp) -> Audience {
        match self.schedule.phase(now) {
            Phase::Over => Audience::STUDENT_AFTER_RELEASE,
            _ => Audience::Student { hints: self.hints_at_once, hidden_cases: false },
        }
    }

    /// Everyone who can sign in: the teams, then the judge.
    pub fn accounts(&self) -> Vec<Team> {
        let judge = Team { id: JUDGE.to_owned(), name: "Judge".to_owned() };
        self.teams.iter().cloned().chain([judge]).collect()
    }

    pub fn letters(&self) -> Vec<String> {
        self.problems.iter().map(|problem| problem.letter.clone()).collect()
    }

    /// Leaves out the runs that no longer fit the settings: those of a team or a problem that was
    /// removed, and those outside the contest's hours, such as a rehearsal's.
    pub fn run_log(&self, stored: &[StoredRun]) -> RunLog {
        let letters = self.letters();
        let teams: HashMap<_, _> = self.teams.iter().map(|team| &team.id).zip(0..).collect();
        let run = |run: &StoredRun| {
            Some(Run {
                time: self.schedule.elapsed(run.at)?,
                team: *teams.get(&run.team)?,
                problem: letters.iter().position(|letter| *letter == run.letter)?,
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
