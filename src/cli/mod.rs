//! One file per command. The only place that knows clap, standard output and exit codes.

mod bundle;
mod cache;
mod check;
mod completions;
mod contest;
mod course;
mod destinations;
mod diff;
mod doctor;
mod evidence;
mod expected;
mod grade;
mod help;
mod init;
mod listen;
mod man;
mod merge;
mod new;
mod options;
mod outcome;
mod output;
mod passwords;
mod progress;
mod report;
mod schema;
mod serve;
mod similar;
mod stress;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use outcome::{Failure, Status};
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Example:
  seedjudge init demo && cd demo && seedjudge grade submissions/monster

Exit status:
  0  done, whatever the students scored
  1  diff, stress or check found a failure
  2  bad usage or input
  3  something could not be judged";

/// Grades programs as an online judge does: sandboxed without root, and with reasons.
#[derive(Parser)]
#[command(name = "seedjudge", version, after_help = AFTER_HELP)]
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
    Similar(similar::Args),
    Merge(Box<merge::Args>),
    Init(init::Args),
    New(new::Args),
    Check(check::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Schema(schema::Args),
    Serve(serve::Args),
    Course(course::Args),
    Contest(contest::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn main() -> ExitCode {
    let matches = help::grouped(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    run(cli.command).unwrap_or_else(Failure::report).into()
}

fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Grade(args) => grade::run(*args),
        Command::Diff(args) => diff::run(args),
        Command::Expected(args) => expected::run(args),
        Command::Merge(args) => merge::run(*args),
        Command::Doctor(args) => doctor::run(args),
        Command::Cache(args) => cache::run(args),
        Command::Report(args) => report::run(args),
        Command::Evidence(args) => evidence::run(args),
        Command::Similar(args) => similar::run(args),
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Course(args) => course::run(args),
        Command::Contest(args) => contest::run(args),
        Command::Init(args) => init::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_has_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples: Vec<_> = help
            .lines()
            .flat_map(|line| line.split("&&"))
            .map(str::trim)
            .filter(|line| line.starts_with("seedjudge "))
            .collect();
        assert!(!examples.is_empty(), "`{}` shows no example", command.get_name());
        for example in examples {
            let words = shlex::split(example.split(['>', '|']).next().unwrap()).unwrap();
            assert!(Cli::try_parse_from(words).is_ok(), "{example}");
        }
        command.get_subcommands().for_each(assert_has_examples);
    }

    #[test]
    fn help_lists_every_command_and_the_main_three_first() {
        let help = help::grouped(Cli::command()).render_help().to_string();
        let listed: Vec<_> =
            help.lines().filter_map(|it| it.strip_prefix("  ")?.split(' ').next()).collect();
        assert_eq!(listed[..3], ["grade", "expected", "diff"]);
        assert!(Cli::command().get_subcommands().all(|it| listed.contains(&it.get_name())));
    }

    #[test]
    fn every_command_shows_an_example_that_parses() {
        Cli::command().debug_assert();
        assert_has_examples(&Cli::command());
    }
}
