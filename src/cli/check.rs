use super::{Failure, Status};

/// Not written yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::fault("`check` is not written yet"))
}
