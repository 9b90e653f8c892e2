use super::{Failure, Status};

/// Not written yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::fault("`stress` is not written yet"))
}
