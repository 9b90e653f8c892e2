//! `grade --shard I/N`: one share of the grading, into one file.

use super::{Args, Plan, judge};
use crate::cli::report::status_of;
use crate::cli::{Failure, Status, destinations, output};
use seedjudge_grades::cluster::{SHARD_FOLDER, Shard, Share};

/// The flags that need the whole class.
pub const MERGE_TAKES: [&str; 12] = [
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

pub fn run(args: &Args, mut plan: Plan, share: Share) -> Result<Status, Failure> {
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
