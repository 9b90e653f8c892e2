use super::{Failure, Status};

/// Not written yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::fault("`merge` is not written yet"))
}
