use crate::cli::passwords::PasswordArgs;
use crate::cli::{Failure, Status};
use seedjudge_server::contest::Contest;
use seedjudge_server::{Settings, Store};
use std::path::PathBuf;

/// Make passwords for the teams and the judge that have none, and show them once
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  seedjudge contest passwords contests/spring --html passwords.html"
)]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    #[command(flatten)]
    passwords: PasswordArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let contest = Contest::load(&args.contest)?;
    args.passwords.make(&contest.title, contest.accounts(), &Store::open(contest.database())?)
}
