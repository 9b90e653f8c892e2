use crate::cli::listen::{ListenArgs, hand_out_passwords};
use crate::cli::options::JudgeArgs;
use crate::cli::{Failure, Status, output};
use seedjudge_core::model::{Verdict, text::visible};
use seedjudge_grades::report::Audience;
use seedjudge_server::contest::{self, Contest, Judgement, ServedContest, Team, runs_table};
use seedjudge_server::store::{Depth, StoredRun};
use seedjudge_server::{Settings, Store};
use std::path::PathBuf;

/// Judge the runs listed in a contest's replay.csv and print the final board; nothing is kept
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge contest replay contests/campus-2008 --team writer")]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    /// Also tell this team's day, and why it failed on what it left unsolved
    #[arg(long, value_name = "ID")]
    team: Option<String>,
    /// Then serve the finished contest to browsers
    #[arg(long)]
    serve: bool,
    #[command(flatten)]
    listen: ListenArgs,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let contest = Contest::load(&args.contest)?;
    let team = args.team.map(|id| contest.team(&id).cloned()).transpose()?;
    let listener = args.serve.then(|| args.listen.bind()).transpose()?;
    output::remark(&format!("Judging the runs of {}...", visible(&contest.title)));
    let store = Store::in_memory(contest.database())?;
    let served = ServedContest::unprepared(contest, store, args.judge.judge()?);
    contest::replay(&served)?;

    let (contest, runs) = (served.settings(), served.grader.store.runs(None)?);
    let board = contest.run_log(&runs).board(Some(contest.schedule.duration), None);
    output::print(&board.table())?;
    if let Some(team) = team {
        output::print(&day_of(&served, &team, &runs)?)?;
    }
    let Some(listener) = listener else { return Ok(super::status_of(&runs)) };
    output::print("\n")?;
    hand_out_passwords(contest.accounts(), &served.grader.store)?;
    super::serve::serve(args.listen, served, listener)
}

fn day_of(served: &ServedContest, team: &Team, runs: &[StoredRun]) -> Result<String, Failure> {
    let own: Vec<_> =
        runs.iter().filter(|run| run.account == team.id).map(|run| (run, None)).collect();
    let mut text =
        format!("\nThe day of {}\n\n{}", visible(&team.name), runs_table(&served.settings(), &own));
    for letter in served.settings().letters() {
        let mut tries = own.iter().map(|(run, _)| run).filter(|run| run.problem == letter);
        let is_solved = tries.clone().any(|run| run.verdict == Some(Verdict::Accepted));
        let Some(last) = tries.next_back().filter(|_| !is_solved) else { continue };
        served.explain(&last.ticket(), Depth::Hints, &|| {})?;
        text += &format!("\nWhat it is told after the end about run {}, on {letter}\n", last.id);
        if let Some(record) = served.grader.store.judgement_of(&last.ticket())? {
            let judgement = Judgement::from_record(&record)?;
            text += &judgement.text(Audience::STUDENT_AFTER_RELEASE, output::width());
        }
    }
    Ok(text)
}
