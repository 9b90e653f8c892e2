use crate::cli::{Failure, Status, output};
use jiff::Timestamp;
use seedjudge_core::model::{InputError, text::counted};
use seedjudge_server::contest::{Contest, Elapsed, REPLAY_SCRIPT, RunLog};
use seedjudge_server::{Settings, Store};
use std::path::{Path, PathBuf};

/// Print the standings, as the teams see them or in full
#[derive(clap::Args)]
#[command(after_help = "Example:
  seedjudge contest board contests/spring --final --html board.html
  seedjudge contest board runs.csv --freeze 4:00:00 --json -")]
pub struct Args {
    /// A contest's folder, or a CSV file with the columns time, team, problem and verdict
    #[arg(value_name = "CONTEST_DIR|RUNS.csv")]
    path: PathBuf,
    /// As they stood at this time since the start: 90, 1h30m or 1:30:00
    #[arg(long, value_name = "TIME")]
    at: Option<Elapsed>,
    /// Show runs as pending from this time since the start
    #[arg(long, value_name = "TIME")]
    freeze: Option<Elapsed>,
    /// Show what the contest's freeze hides
    #[arg(long = "final", conflicts_with = "freeze")]
    unfrozen: bool,
    /// Minutes for each rejection [default: the contest's, or 20]
    #[arg(long, value_name = "MINUTES")]
    penalty: Option<u32>,
    /// The length of the contest in a RUNS.csv, which makes a later run an error
    #[arg(long, value_name = "TIME")]
    duration: Option<Elapsed>,
    /// Write the CLICS scoreboard; `-` is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a page that needs no other file; `-` is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// The runs, the latest time that can be shown, the freeze in force, and the one that was lifted.
type Source = (RunLog, Option<Elapsed>, Option<Elapsed>, Option<(Elapsed, Timestamp)>);

pub fn run(args: Args) -> Result<Status, Failure> {
    let on_stdout = [&args.json, &args.html].into_iter().flatten();
    let on_stdout = on_stdout.filter(|file| output::is_stdout(file)).count();
    if on_stdout > 1 {
        return Err(InputError::new("--json and --html cannot both be `-`").into());
    }
    let (mut log, latest, freeze, thaw) = if is_contest(&args.path) {
        from_contest(&args)?
    } else {
        let log = RunLog::read_csv(&args.path, args.duration)?;
        let latest = args.at.or(args.freeze.max(Some(log.last_moment())));
        (log, latest, None, None)
    };
    log.penalty = args.penalty.unwrap_or(log.penalty);
    let at = args.at.map_or(latest, |at| latest.min(Some(at)));
    let board = log.board(at, args.freeze.or(freeze).filter(|_| !args.unfrozen)).after_thaw(thaw);
    if let Some(file) = &args.json {
        output::write(file, board.clics().as_bytes())?;
    }
    if let Some(file) = &args.html {
        output::write(file, board.html_page()?.as_bytes())?;
    }
    if on_stdout == 0 {
        output::print(&board.table())?;
    }
    if board.is_frozen() && args.freeze.is_none() {
        output::remark("note: this is the frozen board that the teams see; --final shows the rest");
    }
    Ok(Status::Done)
}

fn is_contest(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|ending| ending == "toml")
}

fn from_contest(args: &Args) -> Result<Source, Failure> {
    if args.duration.is_some() {
        let error = InputError::new("--duration is for a RUNS.csv; a contest has its own");
        return Err(error.with_hint("--at shows the board at an earlier time").into());
    }
    let contest = Contest::load(&args.path)?;
    let store = Store::open_or_empty(contest.database())?;
    let stored = store.runs(None)?;
    super::remark_on_uncounted(&contest, &stored);
    if stored.is_empty() && contest.folder.join(REPLAY_SCRIPT).exists() {
        let note =
            format!("no runs are recorded; `contest replay` judges those in {REPLAY_SCRIPT}");
        output::remark(&format!("note: {note}"));
    }
    let waiting = stored.iter().filter(|run| run.waiting).count();
    if waiting > 0 {
        let runs = counted(waiting, "run");
        output::remark(&format!("note: {runs} not judged yet; `serve` or `rejudge` will do it"));
    }
    let now = Elapsed::between(contest.schedule.start, Timestamp::now());
    let (schedule, lifted) = (&contest.schedule, store.unfrozen_at()?);
    Ok((contest.run_log(&stored), now, schedule.freeze_given(lifted), schedule.thaw_given(lifted)))
}
