mod commands;
mod contents;
mod named;
mod settings;
mod unit_tests;

use super::options::JudgeArgs;
use super::{Failure, Status, output};
use seedjudge_core::container::zipped;
use seedjudge_core::model::text::{counted, visible};
use seedjudge_core::model::{InputError, SourceFile};
use seedjudge_judge::problem::Problem;
use std::path::{Path, PathBuf};

/// Write a copy of problems for students: the public cases, and nothing secret
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge bundle monster --out handout")]
pub struct Args {
    /// Problem files, ICPC packages, or names in ./problems/ [default: all of ./problems/]
    #[arg(value_name = "P")]
    problems: Vec<PathBuf>,
    /// The same as naming it without the flag
    #[arg(long, short, value_name = "P")]
    problem: Vec<PathBuf>,
    /// A new folder, or a new file that ends in .zip
    #[arg(long, value_name = "DIR", default_value = "bundle")]
    out: PathBuf,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    // What is left in an old bundle may have been hidden since.
    if args.out.read_dir().map_or(args.out.exists(), |mut entries| entries.next().is_some()) {
        let error = InputError::in_file(&args.out, "it is there already, and nothing was written");
        return Err(error.with_hint("remove it, or give --out another name").into());
    }
    let paths = Problem::named_or_all([args.problems, args.problem].concat())?;
    let problems = paths.iter().map(|path| Problem::find(path)).collect::<Result<Vec<_>, _>>()?;
    refuse_unfit(&problems)?;
    let judge = args.judge.judge()?;
    let (mut files, mut summary) = (Vec::new(), String::new());
    let mut readme = contents::README_START.to_owned();
    for problem in problems {
        let prepared = judge.prepare(problem)?;
        let mut cases = Vec::new();
        for case in prepared.cases.iter().filter(|case| !case.record.hidden) {
            cases.extend(prepared.handed_out(case)?);
        }
        files.extend(contents::of(&prepared, &cases));
        readme += &contents::readme_part(&prepared, &cases);
        let name = visible(&prepared.problem.name);
        summary += &format!("  {name}: {}", counted(cases.len(), "public case"));
        match contents::samples_to_read(&prepared, &cases).len() {
            0 => {}
            count => summary += &format!(", {} to read", counted(count, "sample")),
        }
        if let Some((role, sources)) = contents::judging_program(&prepared.problem)
            && !cases.is_empty()
        {
            let names: Vec<_> = sources.iter().map(|file| visible(&file.path)).collect();
            summary += &format!(", and the {role}, which students can read: {}", names.join(", "));
        }
        summary += "\n";
    }
    files.insert(0, SourceFile { path: "README.md".into(), bytes: readme.into_bytes() });
    write(&args.out, &files)?;
    let out = visible(args.out.display().to_string());
    output::print(&format!("Wrote {out}\n{summary}Its README.md tells students what to run.\n"))?;
    Ok(Status::Done)
}

fn refuse_unfit(problems: &[Problem]) -> Result<(), InputError> {
    for (index, problem) in problems.iter().enumerate() {
        let fault = |cause, hint| Err(InputError::in_file(&problem.path, cause).with_hint(hint));
        if problem.suite.groups.iter().all(|group| group.hidden) && problem.suite.samples.is_empty()
        {
            return fault("it has no public case to hand out", "add one, or leave the problem out");
        }
        if problems[..index].iter().any(|other| other.name == problem.name) {
            return fault("another problem has the same name", "bundle them separately");
        }
    }
    Ok(())
}

fn write(out: &Path, files: &[SourceFile]) -> Result<(), Failure> {
    if out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        let folder = out.file_stem().unwrap_or_default().to_string_lossy();
        let named = files.iter().map(|file| (format!("{folder}/{}", file.path), &file.bytes));
        return Ok(output::write(out, &zipped(named).map_err(Failure::fault)?)?);
    }
    Ok(files.iter().try_for_each(|file| output::write(&out.join(&file.path), &file.bytes))?)
}
