//! `seedjudge contest` and its commands.

mod board;
mod passwords;
mod rejudge;
mod replay;
mod serve;
mod submit;

use super::{Failure, Status};
use crate::contest::{ContestError, StoredRun};
use crate::model::Verdict;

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

impl From<ContestError> for Failure {
    fn from(error: ContestError) -> Self {
        match error {
            ContestError::Input(error) => error.into(),
            ContestError::Judge(error) => error.into(),
            other => Self::fault(other),
        }
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        ContestError::from(error).into()
    }
}
