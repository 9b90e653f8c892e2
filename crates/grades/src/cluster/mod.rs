//! Grading beyond one machine: a class in shards, which Slurm or anything else may run.

mod merge;
mod shard;
mod slurm;

pub use merge::merge;
pub use shard::{Shard, Share, inputs_digest};
pub use slurm::{JobArray, SlurmError};

/// Where shards go in an `--out` folder.
pub const SHARD_FOLDER: &str = "shards";
