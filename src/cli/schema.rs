use super::{Failure, Status, output};
use seedjudge_core::toml_file;
use seedjudge_judge::problem::keys::ProblemFile;

/// Print the JSON Schema of the problem file, so that an editor completes its keys
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge schema > problem.schema.json")]
pub struct Args {}

pub fn run(Args {}: Args) -> Result<Status, Failure> {
    output::print(&format!("{:#}\n", toml_file::schema::<ProblemFile>()))?;
    Ok(Status::Done)
}
