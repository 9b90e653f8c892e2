//! The standings with their names and their moment, and the three ways to show them.

mod clics;
mod html;
mod table;

use super::standings::{Row, Run, Scoring, standings};
use super::{Elapsed, Team};
use jiff::Timestamp;
use unicode_normalization::UnicodeNormalization;

/// Everything that a board is computed from: a contest's database, or a `RUNS.csv`.
#[derive(Clone, Debug)]
pub struct RunLog {
    pub title: String,
    pub start: Timestamp,
    /// Absent for a `RUNS.csv`, which does not say.
    pub duration: Option<Elapsed>,
    pub penalty: u32,
    pub teams: Vec<Team>,
    pub letters: Vec<String>,
    /// Only those inside the contest.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug)]
pub struct Board {
    log: RunLog,
    /// Absent before the start.
    at: Option<Elapsed>,
    /// Present once the freeze has begun, for as long as it lasts.
    frozen_since: Option<Elapsed>,
    /// When a freeze that has been lifted began, and when it was lifted.
    thaw: Option<(Elapsed, Timestamp)>,
    pub rows: Vec<Row>,
}

impl RunLog {
    /// The board as it stood at a time since the start, or before the start for `None`.
    pub fn board(mut self, at: Option<Elapsed>, freeze: Option<Elapsed>) -> Board {
        let at = at.map(|at| self.duration.map_or(at, |duration| at.min(duration)));
        self.runs.retain(|run| Some(run.time) <= at);
        let (teams, problems) = (self.teams.len(), self.letters.len());
        let mut rows =
            standings(&self.runs, Scoring { teams, problems, penalty: self.penalty, freeze });
        let name = |row: &Row| self.teams[row.team].name.nfkd().collect::<String>().to_lowercase();
        rows.sort_by_cached_key(|row| (row.rank, name(row)));
        let frozen_since = freeze.filter(|&freeze| Some(freeze) <= at);
        Board { log: self, at, frozen_since, thaw: None, rows }
    }

    /// The end, or failing that the time of the last run.
    pub fn last_moment(&self) -> Elapsed {
        self.duration.or_else(|| self.runs.iter().map(|run| run.time).max()).unwrap_or_default()
    }
}

impl Board {
    pub fn after_thaw(self, thaw: Option<(Elapsed, Timestamp)>) -> Self {
        if self.has_ended() && !self.is_frozen() { Self { thaw, ..self } } else { self }
    }

    pub fn teams(&self) -> &[Team] {
        &self.log.teams
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen_since.is_some()
    }

    fn has_ended(&self) -> bool {
        self.at.is_some() && self.at == self.log.duration
    }

    fn is_final(&self) -> bool {
        let pending = self.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0);
        self.has_ended() && !self.is_frozen() && !pending
    }

    fn caption(&self) -> String {
        match (self.at, self.frozen_since) {
            (None, _) => "Not started".to_owned(),
            (Some(at), Some(freeze)) => format!("Standings at {at}, frozen since {freeze}"),
            _ if self.is_final() => "Final standings".to_owned(),
            (Some(at), None) => format!("Standings at {at}"),
        }
    }

    /// How many teams have solved each problem.
    fn solvers(&self) -> Vec<usize> {
        let solvers = |problem: usize| {
            self.rows.iter().filter(|row| row.cells[problem].solved_at.is_some()).count()
        };
        (0..self.log.letters.len()).map(solvers).collect()
    }
}
