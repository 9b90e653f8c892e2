use crate::cli::options::JudgeArgs;
use crate::cli::{Failure, Status, output};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{counted, visible};
use seedjudge_server::contest::{Contest, ServedContest, runs_table};
use seedjudge_server::store::StoredRun;
use seedjudge_server::{self as server, ListedProblem, Store};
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
    /// Only this run
    #[arg(long, value_name = "NUMBER", conflicts_with = "problem")]
    run: Option<i64>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let contest = Contest::load(&args.contest)?;
    let store = Store::open_or_empty(contest.database())?;
    let before = contest.runs_in(&store)?;
    let problems = problems(&args, &contest, &before)?;
    let served = ServedContest::new(contest, store, args.judge.judge()?)?;
    let _claim = (!before.is_empty())
        .then(|| server::claim_rejudging(&served.grader.store.path))
        .transpose()?;
    let tickets = served.reopen(&Vec::from_iter(&problems), args.run)?;
    served.judge_all(&tickets)?;

    let after = served.contest().runs_in(&served.grader.store)?;
    let earlier: HashMap<_, _> = before.iter().map(|run| (run.id, run.verdict)).collect();
    let is_rejudged = |run: &&StoredRun| tickets.binary_search_by_key(&run.id, |it| it.run).is_ok();
    let rejudged = after.iter().filter(is_rejudged);
    let with_earlier = rejudged.clone().map(|run| (run, earlier.get(&run.id).copied().flatten()));
    let changed: Vec<_> = with_earlier.filter(|(run, earlier)| run.verdict != *earlier).collect();
    let summary =
        format!("{} rejudged, {} changed\n", counted(tickets.len(), "run"), changed.len());
    let parts = [
        summary,
        runs_table(&served.contest(), &changed),
        moves(&served.contest(), &before, &after),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    output::print(&parts.join("\n"))?;
    for (letter, edition) in
        problems.iter().filter_map(|it| Some((&it.key, served.grader.edition(&it.key)?)))
    {
        let older =
            after.iter().filter(|run| run.problem == *letter && run.is_older_than(&edition.id));
        if let count @ 1.. = older.count() {
            super::warn(&format!(
                "the verdict of {} of {letter} came from its earlier tests; --problem {letter} rejudges all",
                counted(count, "run")
            ));
        }
    }
    Ok(super::status_of(rejudged))
}

fn problems(
    args: &Args,
    contest: &Contest,
    runs: &[StoredRun],
) -> Result<Vec<ListedProblem>, InputError> {
    let letter = match (args.run, &args.problem) {
        (Some(id), _) => {
            let unknown = || {
                InputError::new(format_args!("there is no run {id} in the contest's hours"))
                    .with_hint(format_args!("the contest has {}", counted(runs.len(), "run")))
            };
            &runs.iter().find(|run| run.id == id).ok_or_else(unknown)?.problem
        }
        (None, Some(letter)) => letter,
        (None, None) => return Ok(contest.problems.clone()),
    };
    Ok(vec![contest.listed_problem(letter)?.clone()])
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
