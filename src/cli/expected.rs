use super::options::{JudgeArgs, LazyJudge};
use super::{Failure, Status, output};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use seedjudge_core::compare::Matcher;
use seedjudge_core::model::{InputError, Mode, Rand, Size, text};
use seedjudge_judge::ReadyCase;
use seedjudge_judge::problem::saved::{CASE_LIMIT, Saved};
use seedjudge_judge::problem::{Case, Judging, Problem, Reference};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Print or write a problem's expected outputs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge expected --problem monster --seed 42 --rand msvc")]
pub struct Args {
    /// A problem file, an ICPC package, or a name in ./problems/
    #[arg(long, short, value_name = "P")]
    problem: PathBuf,
    /// Answer this seed, listed or not; may be repeated [default: every case]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Vec<i32>,
    /// Answer this case; may be repeated
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Answer this input, read from standard input if FILE is -
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Use this C library's rand() in place of the problem's
    #[arg(long, value_parser = rand_parser())]
    rand: Option<Rand>,
    /// Write NAME.in and NAME.out for each case, and its arguments and files if it has any
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

fn rand_parser() -> impl TypedValueParser<Value = Rand> {
    PossibleValuesParser::new(Rand::ALL.map(Rand::id))
        .map(|id| Rand::ALL.into_iter().find(|rand| rand.id() == id).unwrap_or_default())
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let mut problem =
        LazyJudge::new(args.judge).with_tests_listed(Problem::find(&args.problem)?)?;
    if matches!(problem.answers.judging, Judging::Interactor(_)) {
        return Err(InputError::new(format_args!(
            "{} is interactive, so it has no expected output",
            problem.name
        ))
        .into());
    }
    let mut chosen: Vec<_> =
        args.seed.iter().map(|&seed| problem.suite.case_for_seed(seed)).collect();
    for name in &args.case {
        chosen.push(problem.case_named(name)?);
    }
    let mode = problem.suite.groups[0].comparison.mode;
    chosen.extend(args.input.as_deref().map(|file| case_from_file(file, mode)).transpose()?);
    if !chosen.is_empty() {
        problem.suite.cases = chosen;
    }
    if let Some(rand) = args.rand.filter(|&rand| rand != problem.build.rand) {
        // Stored answers are for the problem's own `rand`.
        problem.build.rand = rand;
        let answered =
            problem.suite.cases.iter_mut().filter(|case| case.expected.answer().is_some());
        answered.for_each(|case| case.expected.stdout = Matcher::AskReference);
    }
    // Nothing is judged, so nothing is built or timed for that.
    problem.suite.groups.iter_mut().for_each(|group| group.extract = None);
    (problem.answers.judging, problem.inferred_time.multiplier) = (Judging::Compare, None);
    // The built-in solver runs no program, so it works where there is no sandbox.
    let runs_nothing = problem.suite.generator.is_none()
        && problem.suite.validators.is_empty()
        && !matches!(problem.answers.reference, Some(Reference::Program(_)));
    let judge =
        JudgeArgs { no_sandbox: args.judge.no_sandbox || runs_nothing, ..args.judge }.judge()?;
    let cases = judge.prepare(problem)?.cases;
    if let Some(folder) = &args.out {
        for case in &cases {
            write_case(folder, &case.file_stem(), case)?;
        }
        let count = text::counted(cases.len(), "case");
        output::remark(&format!("Wrote {count} to {}.", folder.display()));
    } else {
        print(&cases)?;
    }
    Ok(Status::Done)
}

fn case_from_file(file: &Path, mode: Mode) -> Result<Case, InputError> {
    let mut bytes = Vec::new();
    let (name, read) = if output::is_stdout(file) {
        (None, io::stdin().take(CASE_LIMIT + 1).read_to_end(&mut bytes))
    } else {
        let read = File::open(file).and_then(|it| it.take(CASE_LIMIT + 1).read_to_end(&mut bytes));
        (file.file_stem(), read)
    };
    if read.map_err(|error| InputError::io("read", file, &error))? as u64 > CASE_LIMIT {
        return Err(InputError::in_file(file, format_args!("is larger than {}", Size(CASE_LIMIT))));
    }
    let name = name.map_or("input".into(), |stem| stem.to_string_lossy());
    let mut case = Case { name: name.into_owned(), file: Some(file.to_owned()), ..Case::default() };
    case.set_input(&Saved::new(bytes), mode);
    Ok(case)
}

/// One answer is printed bare. Several each get a heading, as `head` gives them.
fn print(cases: &[ReadyCase]) -> Result<(), InputError> {
    let stdout = Path::new("-");
    for (index, case) in cases.iter().enumerate() {
        if cases.len() > 1 {
            let gap = if index == 0 { "" } else { "\n" };
            output::write(
                stdout,
                format!("{gap}==> {} <==\n", text::visible(&case.record.name)).as_bytes(),
            )?;
        }
        output::write(stdout, case.answer())?;
        for demand in case.expected.demands() {
            output::remark(&format!("{}: {demand}", text::visible(&case.record.name)));
        }
    }
    Ok(())
}

/// Writes `STEM.in` and whatever else the case has, and returns the path of that first file.
pub fn write_case(folder: &Path, stem: &str, case: &ReadyCase) -> Result<PathBuf, InputError> {
    for (name, bytes) in case.own_files().named(stem) {
        output::write(&folder.join(name), &bytes)?;
    }
    Ok(folder.join(format!("{stem}.in")))
}
