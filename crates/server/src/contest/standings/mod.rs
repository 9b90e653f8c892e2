//! Runs in, ranked rows out. Pure, and computed afresh each time, so a rejudge cannot leave it wrong.

#[cfg(test)]
mod tests;

use super::Elapsed;
use seedjudge_core::model::Verdict;
use serde::Serialize;
use std::cmp::Reverse;

/// What scoring needs to know of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub time: Elapsed,
    /// An index into the teams.
    pub team: usize,
    /// An index into the problems.
    pub problem: usize,
    /// Absent until it is judged.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    pub teams: usize,
    pub problems: usize,
    /// Minutes for each rejection of a problem that is later solved.
    pub penalty: u32,
    /// From this time on, runs show as pending.
    pub freeze: Option<Elapsed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Row {
    pub rank: usize,
    pub team: usize,
    pub solved: usize,
    pub penalty: u64,
    /// The minute of its latest solve.
    pub last_solve: Option<u64>,
    pub cells: Vec<Cell>,
}

/// One team on one problem, up to its first accepted run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Cell {
    /// Rejections and the acceptance. A run that does not build is not a try.
    pub tries: u64,
    pub pending: u64,
    /// The minute.
    pub solved_at: Option<u64>,
    pub first_solve: bool,
}

/// Every team's row, best first. Tied teams keep the order of their indices.
pub fn standings(runs: &[Run], rules: Scoring) -> Vec<Row> {
    let cells = cells(runs, rules).into_iter().enumerate();
    let mut rows: Vec<Row> = cells.map(|(team, cells)| row(team, cells, rules.penalty)).collect();
    let merit = |row: &Row| (Reverse(row.solved), row.penalty, row.last_solve);
    rows.sort_by_key(merit);
    for place in 0..rows.len() {
        let tied = place > 0 && merit(&rows[place - 1]) == merit(&rows[place]);
        rows[place].rank = if tied { rows[place - 1].rank } else { place + 1 };
    }
    rows
}

fn cells(runs: &[Run], rules: Scoring) -> Vec<Vec<Cell>> {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|run| run.time);
    let mut cells = vec![vec![Cell::default(); rules.problems]; rules.teams];
    // A solve is not the first while an earlier run may yet be accepted.
    let mut first_claim = vec![None; rules.problems];
    for run in runs {
        let cell = &mut cells[run.team][run.problem];
        if cell.solved_at.is_some() {
            continue;
        }
        // The verdict is dropped before anything looks at it, so that nothing can leak it.
        let frozen = rules.freeze.is_some_and(|freeze| run.time >= freeze);
        match run.verdict.filter(|_| !frozen) {
            None | Some(Verdict::JudgeError) => {
                cell.pending += 1;
                first_claim[run.problem].get_or_insert(run.time);
            }
            Some(Verdict::Accepted) => {
                cell.tries += 1;
                cell.solved_at = Some(run.time.minute());
                cell.first_solve = *first_claim[run.problem].get_or_insert(run.time) == run.time;
            }
            Some(Verdict::CompileError) => {}
            Some(_) => cell.tries += 1,
        }
    }
    cells
}

fn row(team: usize, cells: Vec<Cell>, penalty: u32) -> Row {
    let cost = |cell: &Cell| Some(cell.solved_at? + (cell.tries - 1) * u64::from(penalty));
    Row {
        rank: 0,
        team,
        solved: cells.iter().filter_map(cost).count(),
        penalty: cells.iter().filter_map(cost).sum(),
        last_solve: cells.iter().filter_map(|cell| cell.solved_at).max(),
        cells,
    }
}
