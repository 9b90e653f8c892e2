use super::{remark_on_uncounted, warn};
use crate::cli::listen::{ListenArgs, hand_out_passwords};
use crate::cli::options::JudgeArgs;
use crate::cli::{Failure, Status, output};
use jiff::Timestamp;
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{counted, shell_word, visible};
use seedjudge_server::contest::{Contest, Phase, ServedContest};
use seedjudge_server::{self as server, Settings, Store};
use std::net::TcpListener;
use std::path::PathBuf;

/// Serve a contest to browsers
#[derive(clap::Args)]
#[command(after_help = "Example:
  seedjudge contest serve contests/campus-2008 --practice
  seedjudge contest serve contests/spring --host 0.0.0.0")]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    /// Start now, with new passwords, and keep nothing
    #[arg(long)]
    practice: bool,
    #[command(flatten)]
    listen: ListenArgs,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let contest = Contest::load(&args.contest)?;
    let (store, _claim) = if args.practice {
        (Store::in_memory(contest.database())?, None)
    } else {
        (store_with_passwords(&contest)?, Some(server::claim(&contest.database())?))
    };
    let listener = args.listen.bind()?;
    remark_on_uncounted(&contest, &store.runs(None)?);
    output::remark(&format!("Preparing {}...", counted(contest.problems.len(), "problem")));
    let served = ServedContest::open(contest, store, args.judge.judge()?, args.practice)?;
    if args.practice {
        hand_out_passwords(served.settings().accounts(), &served.grader.store)?;
    }
    serve(args.listen, served, listener)
}

fn store_with_passwords(contest: &Contest) -> Result<Store, Failure> {
    let store = Store::open_or_empty(contest.database())?;
    store.respell(&contest.teams)?;
    let passwords = store.passwords()?;
    let command =
        format!("seedjudge contest passwords {}", shell_word(&contest.folder.to_string_lossy()));
    if passwords.is_empty() {
        return Err(InputError::new("nobody could sign in: this contest has no passwords yet")
            .with_hint(format_args!("make them with `{command}`, or try it out with --practice"))
            .into());
    }
    let without = contest.teams.iter().filter(|team| !passwords.contains_key(&team.id)).count();
    if without > 0 {
        warn(&format!("there is no password for {}; run `{command}`", counted(without, "team")));
    }
    Ok(store)
}

pub fn serve(
    listen: ListenArgs,
    served: ServedContest,
    listener: TcpListener,
) -> Result<Status, Failure> {
    let contest = served.settings();
    for letter in contest.letters() {
        if served.grader.edition(&letter).is_some_and(|it| !it.cases.iter().any(|case| case.hidden))
        {
            warn(&format!("problem {letter} has no hidden case, so teams can read every answer"));
        }
    }
    listen.serve(served, listener, &state(&contest))
}

fn state(contest: &Contest) -> String {
    let (title, schedule) = (visible(&contest.title), &contest.schedule);
    match schedule.phase(Timestamp::now()) {
        Phase::Before => format!("{title} starts at {}.", schedule.shown(schedule.start)),
        Phase::Over => format!("{title} ended at {}.", schedule.shown(schedule.end())),
        _ => format!("{title} runs until {}.", schedule.shown(schedule.end())),
    }
}
