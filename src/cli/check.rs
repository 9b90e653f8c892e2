use super::options::JudgeArgs;
use super::{Failure, Status, output};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{counted, visible, visible_lines};
use seedjudge_grades::report::colour::{BOLD, DIM, GREEN, RED, WARNING, paint};
use seedjudge_grades::report::layout::after_label;
use seedjudge_judge::problem::Problem;
use seedjudge_judge::{Finding, Level};
use std::path::PathBuf;

/// Prove a problem's cases and programs before students see it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge check repeats")]
pub struct Args {
    /// Problem files, ICPC packages, or names in ./problems/ [default: all of ./problems/]
    #[arg(value_name = "P")]
    problems: Vec<PathBuf>,
    /// The same as naming it without the flag
    #[arg(long, short, value_name = "P")]
    problem: Vec<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let paths = Problem::named_or_all([args.problems, args.problem].concat())?;
    let (mut judge, mut statuses) = (None, Vec::new());
    for path in &paths {
        statuses.push(match Problem::find(path) {
            Ok(problem) => {
                let judge = match &judge {
                    Some(judge) => judge,
                    None => judge.insert(args.judge.judge()?),
                };
                output::print(&format!("{}\n", paint(BOLD, visible(&problem.origin))))?;
                print_findings(&judge.check(problem))?
            }
            // One that cannot be read must not keep the others from being checked.
            Err(error) => Failure::from(error).report(),
        });
    }
    let failed = statuses.iter().filter(|&&status| status != Status::Done).count();
    match (failed, counted(paths.len(), "problem")) {
        (0, all) => output::print(&format!("{all} checked: no failures.\n"))?,
        _ if statuses == [Status::BadInput] => {}
        (failed, all) => output::print(&format!("{all} checked: {failed} failed.\n"))?,
    }
    Ok(statuses.into_iter().max().unwrap_or(Status::Done))
}

fn print_findings(findings: &[Finding]) -> Result<Status, InputError> {
    let (mut text, mut worst) = (String::new(), Status::Done);
    for finding in findings {
        let (label, style, status) = match finding.level {
            Level::Passed => ("ok", GREEN, Status::Done),
            Level::Skipped => ("skipped", DIM, Status::Done),
            Level::Warning => ("warning", WARNING, Status::Done),
            Level::Failed => ("FAILED", RED, Status::FoundFailure),
            Level::NotJudged => ("JE", RED, Status::NotJudged),
        };
        let label = format!("  {}  ", paint(style, format!("{label:7}")));
        text += &after_label(&label, &visible_lines(&finding.text), None);
        worst = worst.max(status);
    }
    output::print(&text)?;
    Ok(worst)
}
