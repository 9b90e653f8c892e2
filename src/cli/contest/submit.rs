use crate::cli::options::JudgeArgs;
use crate::cli::{Failure, Status, output};
use jiff::Timestamp;
use seedjudge_core::model::{InputError, Verdict};
use seedjudge_grades::report::Audience;
use seedjudge_server::contest::{
    Attempt, Contest, Elapsed, Judgement, Phase, ServedContest, runs_table,
};
use seedjudge_server::{Settings, Store, store::Depth};
use std::path::PathBuf;

/// Judge one source for a team, record the run and print its verdict
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge contest submit contests/spring ada A sum.c")]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    /// The team's id
    team: String,
    /// The problem's letter
    problem: String,
    /// A source file, or a folder or archive of sources
    source: PathBuf,
    /// Record it at this earlier time since the start, as for work handed in on a USB stick
    #[arg(long, value_name = "TIME")]
    at: Option<Elapsed>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let now = Timestamp::now();
    let contest = Contest::load(&args.contest)?;
    let at = args.at.map_or(now, |at| at.after(contest.schedule.start));
    if at > now {
        let error = InputError::new("the time given with --at has not come yet");
        return Err(error.with_hint("leave it out to submit now").into());
    }
    let attempt = Attempt::from_disk(at, &args.team, &args.problem, &args.source)?;
    // Before the database is opened, so that a refusal leaves no trace.
    attempt.check(&contest).map_err(|error| with_next_step(error, &contest, at))?;
    let audience = contest.team_audience(now);
    let store = Store::open(contest.database())?;
    store.respell(&contest.teams)?;
    let listed = contest.listed_problem(&args.problem)?.clone();
    let served = ServedContest::unprepared(contest, store, args.judge.judge()?);
    let depth = if audience.sees_hints() { Depth::Hints } else { Depth::Verdict };
    let (ticket, record) = served.judge_and_add(&listed, &attempt.admit_to(&served)?, depth)?;
    let judgement = Judgement::from_record(&record)?;

    let runs = served.grader.store.runs(None)?;
    let run: Vec<_> =
        runs.iter().filter(|run| run.id == ticket.run).map(|run| (run, None)).collect();
    output::print(&runs_table(&served.settings(), &run))?;
    if judgement.verdict == Verdict::JudgeError {
        output::remark(&judgement.text(Audience::Teacher, None));
        return Ok(Status::NotJudged);
    }
    // The team may be looking over the organiser's shoulder.
    output::print(&judgement.text(audience, output::width()))?;
    Ok(Status::Done)
}

/// The refusal of a run outside the contest is worded for a team. The organiser has a way round it.
fn with_next_step(error: InputError, contest: &Contest, at: Timestamp) -> InputError {
    match (error.hint(), contest.schedule.phase(at)) {
        (None, Phase::Before) => error.with_hint("to try it out, use `contest serve --practice`"),
        (None, Phase::Over) => {
            error.with_hint("for work that was handed in before the end, give its time with --at")
        }
        _ => error,
    }
}
