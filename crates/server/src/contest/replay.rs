//! A contest played again from a list of who sent which source when.

use super::admission::Attempt;
use super::{ServedContest, runs_csv};
use crate::{ServerError, store::NewRun};
use seedjudge_core::intake::{self, Table};

pub const REPLAY_SCRIPT: &str = "replay.csv";

/// Stores and judges every run of the contest's script, and lifts the freeze.
pub fn replay(served: &ServedContest) -> Result<(), ServerError> {
    let contest = served.settings();
    let table = intake::read_table(&contest.folder.join(REPLAY_SCRIPT)).map_err(|error| {
        error.with_hint("a replay needs this file, with the columns time, team, problem and source")
    })?;
    let mut lines = runs_csv::lines(&table, &["source"], Some(contest.schedule.duration))?;
    lines.sort_by_key(|line| line.time);
    served.prepare_all()?;
    let runs =
        lines.iter().map(|line| run_of(served, line).map_err(|it| at_line(&table, line, it)));
    let mut tickets = Vec::new();
    for run in runs.collect::<Result<Vec<_>, _>>()? {
        tickets.push(served.grader.store.add_run(&run, None)?);
    }
    served.judge_all(&tickets)?;
    served.grader.store.unfreeze(contest.schedule.end())
}

fn run_of(served: &ServedContest, line: &runs_csv::RunRow) -> Result<NewRun, ServerError> {
    let contest = served.settings();
    let at = line.time.after(contest.schedule.start);
    let source = contest.folder.join(line.last);
    Attempt::from_disk(at, line.team, line.problem, &source)?.admit_to(served)
}

fn at_line(table: &Table, line: &runs_csv::RunRow, error: ServerError) -> ServerError {
    let ServerError::Input(error) = error else { return error };
    let placed = table.error(line.row, &error);
    error.hint().map_or(placed.clone(), |hint| placed.with_hint(hint)).into()
}
