use super::{Failure, Status, output};
use seedjudge_core::model::text::{visible, visible_lines};
use seedjudge_core::model::{CaseResult, Grade, Gradebook, InputError, ProblemGrades, Size};
use seedjudge_grades::report::colour::{BOLD, PLAIN, paint};
use seedjudge_grades::report::{self, figures, layout};
use seedjudge_grades::{OutFolder, Student, unknown_id};
use std::path::PathBuf;

/// Show what is on record for one student's grade, for an appeal. Nothing is run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge evidence lab3 70123")]
pub struct Args {
    /// A gradebook's file, or the folder that `grade --out` wrote
    #[arg(value_name = "GRADEBOOK_OR_DIR")]
    gradebook: PathBuf,
    /// The student's id, or their name as the gradebook has it
    id: String,
    /// Only this problem of the gradebook
    #[arg(long, short, value_name = "NAME")]
    problem: Option<String>,
    /// Also print the sources as the compiler saw them
    #[arg(long)]
    sources: bool,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let path = OutFolder::gradebook_at(args.gradebook);
    let gradebook = Gradebook::read(&path)?;
    let mut grades: Vec<_> = report::all_work(&gradebook).collect();
    if let Some(name) = &args.problem {
        grades.retain(|(problem, _)| [&problem.name, &problem.origin].contains(&name));
    }
    if let (Some(name), []) = (&args.problem, &grades[..]) {
        let names: Vec<_> = gradebook.problems.iter().map(|problem| &*problem.name).collect();
        let error = InputError::in_file(&path, format!("it has no problem `{name}`"));
        return Err(error.with_hint(format!("it has {}", names.join(", "))).into());
    }
    let is_an_id = grades.iter().any(|(_, grade)| grade.id == args.id);
    let theirs = grades.iter().filter(|(_, g)| args.id == *if is_an_id { &g.id } else { &g.name });
    let records = theirs.map(|(problem, grade)| record(&gradebook, problem, grade, args.sources));
    let records: Vec<_> = records.collect();
    if records.is_empty() {
        let students: Vec<_> = grades.iter().map(|&(_, grade)| Student::from(grade)).collect();
        let error = InputError::in_file(&path, format!("no student has the id `{}`", args.id));
        return Err(unknown_id(error, &args.id, &students).into());
    }
    output::print(&records.join("\n"))?;
    Ok(Status::Done)
}

fn record(gradebook: &Gradebook, problem: &ProblemGrades, grade: &Grade, sources: bool) -> String {
    let facts = facts(gradebook, problem, grade).into_iter().filter(|(_, fact)| !fact.is_empty());
    let line =
        |(label, fact)| format!("{} {}\n", paint(BOLD, format!("{label:12}")), visible(fact));
    let mut paragraphs = vec![facts.map(line).collect(), cases(grade)];
    let sources = if sources { &grade.sources[..] } else { &[] };
    for source in sources {
        let text = visible_lines(source.text.trim_end());
        paragraphs.push(format!("{}\n{text}\n", paint(BOLD, visible(&source.path))));
    }
    paragraphs.push(report::diff(gradebook, problem, grade, output::width()));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn facts(book: &Gradebook, problem: &ProblemGrades, grade: &Grade) -> [(&'static str, String); 10] {
    let limits = problem.limits;
    let (memory, output) = (Size(limits.memory_bytes), Size(limits.output_bytes));
    let compiler = grade.language.and_then(|language| book.compilers.get(&language));
    let flags = grade.build.iter().flat_map(|build| &build.flags).map(String::as_str);
    [
        ("student", Student::from(grade).label()),
        ("problem", format!("{} ({})", problem.title, problem.origin)),
        ("handed in", format!("{}{}", grade.origin, if grade.late { ", marked late" } else { "" })),
        ("source hash", grade.source_digest.clone()),
        ("compiler", compiler.cloned().unwrap_or_default()),
        ("flags", flags.collect::<Vec<_>>().join(" ")),
        ("limits", format!("{} ms, {memory} of memory, {output} of output", limits.time_ms)),
        ("rand", problem.rand.id().to_owned()),
        ("sandbox", book.sandbox.layers.join(", ")),
        ("judged score", grade.raw_score.map_or("none".to_owned(), figures::points)),
    ]
}

fn cases(grade: &Grade) -> String {
    let row = |case: &CaseResult| {
        let (time, memory) = (figures::time(case.cpu_ms), figures::memory(case.memory_kib));
        let hidden = if case.hidden { "hidden" } else { "" };
        let cells = [case.verdict?.to_string(), visible(&case.name), time, memory, hidden.into()];
        Some(cells.map(|text| (text, PLAIN)).to_vec())
    };
    layout::table(&grade.cases.iter().filter_map(row).collect::<Vec<_>>(), |column| column > 1)
}
