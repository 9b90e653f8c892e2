use super::options::{JudgeArgs, ProblemArg};
use super::progress::Progress;
use super::{Failure, Status, output};
use crate::intake::{self, Class};
use crate::judge::GradeOptions;
use crate::model::{InputError, Verdict, text};
use crate::problem::Problem;
use crate::report;
use std::path::{Path, PathBuf};

const SUBMISSIONS: &str = "submissions";

/// Grade a folder of submissions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge grade submissions/monster --csv grades.csv")]
pub struct Args {
    /// The class [default: every problem that has a folder in ./submissions/]
    path: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArg,
    /// Write the gradebook as JSON, to standard output if FILE is -
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write one row for each submission, to standard output if FILE is -
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let classes = classes(&args)?;
    let judge = args.judge.judge()?;
    let progress = Progress::new(classes.iter().map(|(_, class)| class.submissions.len()).sum());
    let mut problems = Vec::new();
    for (problem, class) in classes {
        class
            .notes
            .iter()
            .for_each(|note| output::remark(&format!("note: {}", text::visible(note))));
        let prepared = judge.prepare(problem)?;
        problems.push(judge.grade(
            &prepared,
            &class.submissions,
            &GradeOptions::default(),
            &|event| progress.on_event(event),
        ));
    }
    progress.finish();
    let gradebook = judge.gradebook(problems);
    if let Some(file) = &args.json {
        output::write(file, &report::json(&gradebook))?;
    }
    if let Some(file) = &args.csv {
        output::write(file, &report::csv(&gradebook))?;
    }
    if ![&args.json, &args.csv].into_iter().flatten().any(|file| output::is_stdout(file)) {
        output::print(&report::table(&gradebook, output::width()))?;
    }
    let all_judged = gradebook.grades().all(|grade| grade.verdict != Verdict::JudgeError);
    Ok(if all_judged { Status::Done } else { Status::NotJudged })
}

fn classes(args: &Args) -> Result<Vec<(Problem, Class)>, InputError> {
    let folder_of =
        |problem: &Path| Path::new(SUBMISSIONS).join(problem.file_stem().unwrap_or_default());
    if let Some(path) = args.path.clone().or(args.problem.problem.as_deref().map(folder_of)) {
        let class = intake::class(&path)?;
        return Ok(vec![(args.problem.for_path(&path)?, class)]);
    }
    let handed_in: Vec<_> =
        Problem::library().into_iter().filter(|problem| folder_of(problem).is_dir()).collect();
    if handed_in.is_empty() {
        return Err(InputError::new(
            "no folder in ./submissions/ is named after a problem in ./problems/",
        )
        .with_hint(
            "give the class's folder and --problem, or try an example with `seedjudge init demo`",
        ));
    }
    handed_in
        .iter()
        .map(|problem| Ok((Problem::find(problem)?, intake::class(&folder_of(problem))?)))
        .collect()
}
