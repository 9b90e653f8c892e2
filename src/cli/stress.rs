use super::options::{JudgeArgs, ProblemArg};
use super::{Failure, Status, expected, output};
use rand::TryRng;
use rand::rngs::SysRng;
use seedjudge_core::model::text::{counted, shell_word, visible, visible_lines};
use seedjudge_core::model::{InputError, Size, Verdict};
use seedjudge_grades::report::{Audience, Findings, findings_text};
use seedjudge_judge::{Counterexample, Search, Stressed};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Try fresh seeds until a submission fails, then shrink the input
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge stress submissions/roman/milo.c")]
pub struct Args {
    /// A source file, a folder of sources, or an archive
    submission: PathBuf,
    #[command(flatten)]
    problem: ProblemArg,
    /// Try at most this many seeds
    #[arg(long, value_name = "N", default_value = "1000")]
    count: NonZeroUsize,
    /// Stop trying and shrinking after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_budget)]
    budget: Duration,
    /// Draw the same seeds as the run that printed this number [default: a new one]
    #[arg(long, value_name = "N")]
    master_seed: Option<u64>,
    /// Write the failing case here, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let (problem, submission) = args.problem.with_submission(&args.submission)?;
    let master_seed = args.master_seed.map_or_else(|| SysRng.try_next_u32().map(u64::from), Ok);
    let master_seed = master_seed.map_err(Failure::fault)?;
    let search = Search { master_seed, count: args.count.get(), budget: args.budget };
    let [source, origin] = [submission.origin.as_str(), &problem.origin].map(shell_word);
    let command =
        format!("seedjudge stress {source} --problem {origin} --master-seed {master_seed}");
    let budget = args.budget.as_secs_f64();
    let repeat =
        |count| format!("To repeat this run:\n  {command} --count {count} --budget {budget}\n");
    let is_validated = !problem.suite.validators.is_empty();
    let (text, status) = match args.judge.judge()?.stress(problem, &submission, &search)? {
        Stressed::Unusable(cause) => {
            return Err(Failure::fault(format!("{}: {cause}", submission.origin)));
        }
        Stressed::DoesNotBuild(messages) => (
            format!("CE  it does not build\n{}\n", visible_lines(messages.trim_end())),
            Status::FoundFailure,
        ),
        Stressed::Agreed { tried } => {
            let early = if tried < search.count { " The time budget ran out." } else { "" };
            (
                format!(
                    "No failure on {}.{early}\n{}",
                    counted(tried, "fresh seed"),
                    repeat(tried)
                ),
                Status::Done,
            )
        }
        Stressed::Failed(found) => {
            let saved = args.out.map(|folder| save(&found, &folder)).transpose()?;
            let text =
                describe(&found, is_validated) + &saved.unwrap_or_default() + &repeat(found.tried);
            let is_judged = found.grade.verdict != Verdict::JudgeError;
            (text, if is_judged { Status::FoundFailure } else { Status::NotJudged })
        }
    };
    output::print(&text)?;
    Ok(status)
}

fn parse_budget(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&it: &f64| it > 0.0 && it <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, such as 20")
}

fn describe(found: &Counterexample, is_validated: bool) -> String {
    let Counterexample { tried, drawn, smallest, grade, .. } = found;
    let (name, group) = (&drawn.record.name, visible(&drawn.record.group));
    let mut text =
        format!("It fails on try {tried}: {name}, generated as for the group `{group}`.\n");
    if smallest.invocation.input != drawn.invocation.input {
        let [before, after] =
            [drawn, smallest].map(|case| Size(case.invocation.input.len() as u64));
        let sizes =
            if before.0 == after.0 { String::new() } else { format!(" from {before} to {after}") };
        text += &format!("The input shrank{sizes}, and still fails in the same way.\n");
        if !is_validated {
            text += "The problem has no validator, so see for yourself that this input is valid.\n";
        }
    }
    if found.ran_out_of_time {
        text += "The time budget ran out: a larger --budget may give a smaller input.\n";
    }
    let cases = grade.cases.iter().map(|result| (&smallest.record, result)).collect();
    let findings = Findings { hints: &grade.hints, cases, ..Findings::default() };
    text + &findings_text(grade.verdict, &findings.view(Audience::Teacher), None) + "\n"
}

fn save(found: &Counterexample, folder: &Path) -> Result<String, InputError> {
    let is_shrunk = found.smallest.invocation.input != found.drawn.invocation.input;
    let name = format!("{}{}", found.drawn.record.name, if is_shrunk { "-shrunk" } else { "" });
    let input = expected::write_case(folder, &name, &found.smallest)?;
    Ok(format!("Wrote {} and its answer.\n", visible(input.display().to_string())))
}
