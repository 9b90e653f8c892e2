//! `seedjudge grade`: take the classes in, judge them here or elsewhere, and publish the grades.

mod plan;
mod publish;
mod publish_args;
mod remembered;
mod slurm;

pub use publish::Publisher;
pub use publish_args::PublishArgs;

use super::options::{JudgeArgs, ProblemArg};
use super::report::status_of;
use super::{Failure, Status, destinations, output, progress};
use plan::Plan;
use seedjudge_core::model::Gradebook;
use seedjudge_grades::cluster::{SHARD_FOLDER, Shard, Share};
use seedjudge_judge::{Explain, GradeOptions};
use std::path::PathBuf;

/// The flags that need the whole class.
const MERGE_TAKES: [&str; 12] = [
    "csv",
    "junit",
    "gradescope",
    "reveal",
    "roster",
    "sheet",
    "overrides",
    "late_penalty",
    "late",
    "marks",
    "forget",
    "slurm",
];

/// Grade a folder of submissions, or a Moodle or Canvas download
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seedjudge grade submissions/monster --csv grades.csv
  seedjudge grade download.zip --problem monster --sheet worksheet.csv --out lab3")]
pub struct Args {
    /// The class: a folder, a zip or a tar.gz [default: every problem that has a folder in ./submissions/]
    path: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArg,
    /// Grade only this student; --out keeps the others' grades. May be repeated
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
    /// Search for a change of three lines at most with which each failing submission passes
    #[arg(long)]
    fixes: bool,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    publish: PublishArgs,
    /// Grade share I of N into one file, for `seedjudge merge`
    #[arg(long, value_name = "I/N", help_heading = "Cluster", conflicts_with_all = MERGE_TAKES)]
    shard: Option<Share>,
    #[command(flatten)]
    slurm: slurm::Args,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let plan = Plan::make(&args)?;
    if let Some(share) = args.shard.or(args.slurm.task()) {
        return grade_share(&args, plan, share);
    }
    let publisher = Publisher::open(&args.publish, plan.batches())?;
    match args.slurm.count() {
        Some(count) => slurm::run(&args, &plan, count, publisher),
        None => publisher.publish(judge(&args, plan)?),
    }
}

/// One share of the grading, into one file.
fn grade_share(args: &Args, mut plan: Plan, share: Share) -> Result<Status, Failure> {
    // A Slurm task repeats the whole command, whose --json is for the merged gradebook.
    let named = if args.shard.is_some() { args.publish.exports.json.clone() } else { None };
    let folder = args.publish.out.as_ref().map(|out| out.join(SHARD_FOLDER)).unwrap_or_default();
    let path = named.unwrap_or_else(|| folder.join(share.file_name()));
    destinations::check_destinations(&[&path], &[])?;

    let (inputs, batches) = (plan.digest(), plan.batches());
    plan.keep_share(share);
    let shard = Shard::new(share, inputs, batches, judge(args, plan)?);
    output::write(&path, &shard.to_bytes())?;
    output::remark(&output::wrote(&path, &format!("shard {share}")));
    Ok(status_of(&shard.gradebook))
}

fn judge(args: &Args, plan: Plan) -> Result<Gradebook, Failure> {
    let judge = plan.judge.into_judge()?;
    // The deeper hints cost a second build, and only the feedback pages have room for them.
    let explain = if args.publish.out.is_some() { Explain::Deep } else { Explain::Quick };
    let options = GradeOptions { explain, stop_once_settled: true, ..GradeOptions::default() };
    // A broken problem is found before any class is graded.
    let prepared =
        plan.parts.into_iter().map(|part| Ok((judge.prepare(part.problem)?, part.submissions)));
    let prepared = prepared.collect::<Result<Vec<_>, Failure>>()?;
    let mut gradebook = progress::grade(&judge, &prepared, &options);
    if args.fixes {
        for ((problem, submissions), grades) in prepared.iter().zip(&mut gradebook.problems) {
            progress::search_for_fixes(&judge, problem, submissions, &mut grades.submissions);
        }
    }
    Ok(gradebook)
}
