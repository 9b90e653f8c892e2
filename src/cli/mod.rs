//! One file per command. The only place that knows clap, standard output and exit codes.

mod bundle;
mod check;
mod contest;
mod evidence;
mod new;
mod outcome;
mod output;
mod report;
mod stress;

use clap::{Parser, Subcommand};
use outcome::{Failure, Status};
use std::process::ExitCode;

/// Grades programs as an online judge does: sandboxed without root, and with reasons.
#[derive(Parser)]
#[command(name = "seedjudge", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Each command's help is the doc comment of its `Args`.
#[derive(Subcommand)]
enum Command {
    Report(report::Args),
    Evidence(evidence::Args),
    New(new::Args),
    Check(check::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Contest(contest::Args),
}

pub fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(Failure::report).into()
}

fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Report(args) => report::run(args),
        Command::Evidence(args) => evidence::run(args),
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Contest(args) => contest::run(args),
    }
}
