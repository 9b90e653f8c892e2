use super::{Cli, Failure, Status, output};
use clap::CommandFactory;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  seedjudge completions bash > ~/.local/share/bash-completion/completions/seedjudge"
)]
pub struct Args {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "seedjudge", &mut script);
    output::write("-".as_ref(), &script)?;
    Ok(Status::Done)
}
