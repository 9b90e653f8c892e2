use super::{Cli, Failure, Status, output};
use clap::CommandFactory;
use seedjudge_core::model::InputError;
use std::{fs, path::PathBuf};

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge man --out ~/.local/share/man/man1")]
pub struct Args {
    /// Write every page into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    if let Some(folder) = args.out {
        let written = fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
        written.map_err(|error| InputError::io("write to", &folder, &error))?;
    } else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page).map_err(Failure::fault)?;
        output::write("-".as_ref(), &page)?;
    }
    Ok(Status::Done)
}
