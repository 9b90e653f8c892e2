//! `seedjudge contest` and its commands.

mod board;
mod passwords;
mod rejudge;
mod replay;
mod serve;
mod submit;

use super::listen::warn;
use super::{Failure, Status};
use seedjudge_core::model::Verdict;
use seedjudge_core::model::text::counted;
use seedjudge_server::contest::Contest;
use seedjudge_server::store::StoredRun;

/// Run a contest: submit, verdict, try again, live scoreboard
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge contest serve contests/campus-2008 --practice")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Passwords(passwords::Args),
    Serve(serve::Args),
    Submit(submit::Args),
    Board(board::Args),
    Rejudge(rejudge::Args),
    Replay(replay::Args),
}

pub fn run(args: Args) -> Result<Status, Failure> {
    match args.command {
        Command::Passwords(args) => passwords::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Submit(args) => submit::run(args),
        Command::Board(args) => board::run(args),
        Command::Rejudge(args) => rejudge::run(args),
        Command::Replay(args) => replay::run(args),
    }
}

fn status_of<'a>(runs: impl IntoIterator<Item = &'a StoredRun>) -> Status {
    let not_judged = runs.into_iter().any(|run| run.verdict == Some(Verdict::JudgeError));
    if not_judged { Status::NotJudged } else { Status::Done }
}

fn remark_on_uncounted(contest: &Contest, stored: &[StoredRun]) {
    let uncounted = stored.len() - contest.run_log(stored).runs.len();
    if uncounted > 0 {
        let runs = counted(uncounted, "run");
        warn(&format!("{runs} left out: contest.toml no longer has the team, problem or time"));
    }
}
