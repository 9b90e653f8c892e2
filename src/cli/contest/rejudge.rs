use crate::cli::options::JudgeArgs;
use crate::cli::{Failure, Status, output};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{counted, visible};
use seedjudge_server::contest::{Contest, ServedContest, runs_table};
use seedjudge_server::store::{StoredRun, Ticket};
use seedjudge_server::{self as server, Settings, Store};
use std::collections::HashMap;
use std::path::PathBuf;

/// Judge runs again after a test is fixed, and show what moved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge contest rejudge contests/spring --problem C")]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    /// Only the runs of the problem with this letter
    #[arg(long, value_name = "LETTER")]
    problem: Option<String>,
    /// Only this run, on tests that have not changed
    #[arg(long, value_name = "NUMBER", conflicts_with = "problem")]
    run: Option<i64>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let contest = Contest::load(&args.contest)?;
    let store = Store::open_or_empty(contest.database())?;
    store.respell(&contest.teams)?;
    let served = ServedContest::unprepared(contest, store, args.judge.judge()?);
    let (contest, store) = (served.settings(), &served.grader.store);
    let before = contest.runs_in(store)?;
    let _claim = (!before.is_empty()).then(|| server::claim_rejudging(&store.path)).transpose()?;
    let tickets = match (args.run, &args.problem) {
        (Some(id), _) => vec![repeat(&served, id, &before)?],
        (None, Some(letter)) => served.reopen(&[contest.listed_problem(letter)?])?,
        (None, None) => served.reopen(&Vec::from_iter(&contest.problems))?,
    };
    served.judge_all(&tickets)?;

    let after = contest.runs_in(store)?;
    let earlier: HashMap<_, _> = before.iter().map(|run| (run.id, run.verdict)).collect();
    let is_rejudged = |run: &&StoredRun| tickets.binary_search_by_key(&run.id, |it| it.run).is_ok();
    let rejudged = after.iter().filter(is_rejudged);
    let with_earlier = rejudged.clone().map(|run| (run, earlier.get(&run.id).copied().flatten()));
    let changed: Vec<_> = with_earlier.filter(|(run, earlier)| run.verdict != *earlier).collect();
    let summary =
        format!("{} rejudged, {} changed\n", counted(tickets.len(), "run"), changed.len());
    let parts = [summary, runs_table(&contest, &changed), moves(&contest, &before, &after)];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    output::print(&parts.join("\n"))?;
    Ok(super::status_of(rejudged))
}

/// Opens a new round for one run. It is refused if the run would meet other tests than the rest did.
fn repeat(served: &ServedContest, id: i64, runs: &[StoredRun]) -> Result<Ticket, Failure> {
    let unknown = || {
        InputError::new(format_args!("there is no run {id} in the contest's hours"))
            .with_hint(format_args!("the contest has {}", counted(runs.len(), "run")))
    };
    let letter = &runs.iter().find(|run| run.id == id).ok_or_else(unknown)?.problem;
    let edition = served.grader.current(served.settings().listed_problem(letter)?)?;
    let older = runs.iter().filter(|run| run.problem == *letter && run.is_older_than(&edition.id));
    if let count @ 1.. = older.count() {
        let runs = counted(count, "run");
        let cause = format!("the verdict of {runs} of {letter} came from its earlier tests");
        let hint = format!("nothing was rejudged; --problem {letter} rejudges all its runs");
        return Err(InputError::new(cause).with_hint(hint).into());
    }
    Ok(served.grader.store.repeat(id)?)
}

/// A line for each team whose place or score is no longer the same, with no regard to the freeze.
fn moves(contest: &Contest, before: &[StoredRun], after: &[StoredRun]) -> String {
    let rows = |runs| contest.run_log(runs).board(Some(contest.schedule.duration), None).rows;
    let before: HashMap<_, _> = rows(before).into_iter().map(|row| (row.team, row)).collect();
    let mut lines = String::new();
    for new in rows(after) {
        let old = &before[&new.team];
        let figures = [
            ("rank", old.rank as u64, new.rank as u64),
            ("solved", old.solved as u64, new.solved as u64),
            ("penalty", old.penalty, new.penalty),
        ];
        let moved = figures.iter().filter(|(_, old, new)| old != new);
        let moved: Vec<_> =
            moved.map(|(name, old, new)| format!("{name} {old} -> {new}")).collect();
        if !moved.is_empty() {
            lines += &format!("{}: {}\n", visible(&contest.teams[new.team].name), moved.join(", "));
        }
    }
    lines
}
