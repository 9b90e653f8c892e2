//! A contest played again from a list of who sent which source when.

use super::admission::Attempt;
use super::{Jury, runs_csv};
use crate::{ServerError, Service, store::NewRun};
use seedjudge_core::intake::{self, Table};

pub const REPLAY_SCRIPT: &str = "replay.csv";

/// Stores and judges every run of the contest's script, and lifts the freeze.
pub fn replay(jury: &Jury) -> Result<(), ServerError> {
    let table =
        intake::read_table(&jury.contest().folder.join(REPLAY_SCRIPT)).map_err(|error| {
            error.with_hint(
                "a replay needs this file, with the columns time, team, problem and source",
            )
        })?;
    let mut lines = runs_csv::lines(&table, &["source"], Some(jury.contest().schedule.duration))?;
    lines.sort_by_key(|line| line.time);
    jury.prepare_all()?;
    let runs = lines.iter().map(|line| run_of(jury, line).map_err(|it| at_line(&table, line, it)));
    let mut tickets = Vec::new();
    for run in runs.collect::<Result<Vec<_>, _>>()? {
        tickets.push(jury.office.store.add_run(&run, None)?);
    }
    jury.judge_all(&tickets)?;
    Ok(jury.office.store.unfreeze(jury.contest().schedule.end())?)
}

fn run_of(jury: &Jury, line: &runs_csv::RunRow) -> Result<NewRun, ServerError> {
    let contest = jury.contest();
    let at = line.time.after(contest.schedule.start);
    let source = contest.folder.join(line.last);
    Attempt::from_disk(at, line.team, line.problem, &source)?.admit_to(jury)
}

fn at_line(table: &Table, line: &runs_csv::RunRow, error: ServerError) -> ServerError {
    let ServerError::Input(error) = error else { return error };
    let placed = table.error(line.row, &error);
    error.hint().map_or(placed.clone(), |hint| placed.with_hint(hint)).into()
}
