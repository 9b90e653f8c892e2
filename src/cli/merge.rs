use super::grade::{PublishArgs, Publisher};
use super::{Failure, Status};
use seedjudge_core::model::InputError;
use seedjudge_grades::cluster::{self, SHARD_FOLDER};
use std::fs;
use std::path::{Path, PathBuf};

/// Join the shards of `grade --shard` into the gradebook that one grading would give
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge merge lab3 --out lab3 --csv grades.csv")]
pub struct Args {
    /// The shards' files, or the folder that they were graded into
    #[arg(value_name = "SHARD_OR_DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    publish: PublishArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let mut files = Vec::new();
    for path in args.shards {
        files.extend(if path.is_dir() { shards_in(&path)? } else { vec![path] });
    }
    let merged = cluster::merge(&files)?;
    Publisher::open(&args.publish, merged.batches)?.publish(merged.gradebook)
}

fn shards_in(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let folder =
        Some(folder.join(SHARD_FOLDER)).filter(|inner| inner.is_dir()).unwrap_or(folder.into());
    let entries = fs::read_dir(&folder).map_err(|error| InputError::io("read", &folder, &error))?;
    let is_shard = |name: &str| name.starts_with("shard-") && name.ends_with(".json");
    let entries = entries.flatten().filter(|entry| is_shard(&entry.file_name().to_string_lossy()));
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    if files.is_empty() {
        return Err(InputError::in_file(&folder, "there are no shards here")
            .with_hint("`seedjudge grade --shard I/N --out DIR` writes them"));
    }
    Ok(files)
}
