use super::options::{JudgeArgs, ProblemArg};
use super::{Failure, Status, output, progress};
use seedjudge_core::model::Verdict;
use seedjudge_grades::report;
use seedjudge_judge::{Explain, GradeOptions};
use std::path::PathBuf;

/// Show in detail how one submission fails
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge diff submissions/monster/eli.c --seed 42")]
pub struct Args {
    /// A source file, a folder of sources, or an archive
    submission: PathBuf,
    #[command(flatten)]
    problem: ProblemArg,
    /// Try only this seed, whether the problem lists it or not
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "case")]
    seed: Option<i32>,
    /// Try only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Do not search for a small change that makes every case pass
    #[arg(long)]
    no_fix: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let (problem, submission) = args.problem.with_submission(&args.submission)?;
    let judge = args.judge.judge()?;
    let mut problem = judge.list_tests(problem)?;
    let case = args.case.filter(|name| !problem.suite.keep_only_rule(name));
    let named = case.map(|name| problem.case_named(&name)).transpose()?;
    let only = named.or(args.seed.map(|seed| problem.suite.case_for_seed(seed)));
    // One case proves no fix.
    let looks_for_fix = !args.no_fix && only.is_none();
    let prepared = match only {
        Some(case) => judge.prepare_only(problem, case)?,
        None => judge.prepare(problem)?,
    };
    let options = GradeOptions {
        explain: Explain::Deep,
        verbose: true,
        stop_once_settled: true,
        ..GradeOptions::default()
    };
    let submissions = [submission];
    let gradebook = judge.gradebook(vec![judge.grade(&prepared, &submissions, &options, &|_| {})]);
    let (problem, mut grades) = (&gradebook.problems[0], gradebook.problems[0].submissions.clone());
    output::print(&report::diff(&gradebook, problem, &grades[0], output::width()))?;
    if looks_for_fix {
        progress::search_for_fixes(&judge, &prepared, &submissions, &mut grades);
        output::print(&report::fix(problem, &grades[0], output::width()))?;
    }
    Ok(match grades[0].verdict {
        Verdict::Accepted => Status::Done,
        Verdict::JudgeError => Status::NotJudged,
        _ => Status::FoundFailure,
    })
}
