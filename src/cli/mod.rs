//! One file per command. The only place that knows clap, standard output and exit codes.

mod bundle;
mod cache;
mod check;
mod contest;
mod diff;
mod doctor;
mod evidence;
mod expected;
mod grade;
mod merge;
mod new;
mod options;
mod outcome;
mod output;
mod progress;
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
    Grade(Box<grade::Args>),
    Diff(diff::Args),
    Expected(expected::Args),
    Report(report::Args),
    Evidence(evidence::Args),
    Merge(merge::Args),
    New(new::Args),
    Check(check::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Contest(contest::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
}

pub fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(Failure::report).into()
}

fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Grade(args) => grade::run(*args),
        Command::Diff(args) => diff::run(args),
        Command::Expected(args) => expected::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Cache(args) => cache::run(args),
        Command::Report(args) => report::run(args),
        Command::Evidence(args) => evidence::run(args),
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Contest(args) => contest::run(args),
    }
}
