//! `seedjudge similar`, and the page that `grade --out` writes.

use super::{Failure, Status, output};
use encoding_rs::Encoding;
use seedjudge_core::cache::Key;
use seedjudge_core::intake;
use seedjudge_core::model::text::{counted, listed, visible};
use seedjudge_core::model::{Gradebook, InputError, SourceFile, SourceText};
use seedjudge_grades::similar::{self, Likeness, USUAL_MIN_SCORE, Work, sources_of};
use seedjudge_grades::{OutFolder, report};
use seedjudge_judge::problem::Problem;
use serde::Serialize;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const PAGE: &str = "similar.html";
/// Holds a digest of what a graded class's page was made from.
const STAMP: &str = ".similar";
const PAIRS_PRINTED: usize = 30;

/// Find submissions that are alike, without building or running anything
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seedjudge similar submissions/monster --out lab3
  seedjudge similar download.zip --starter starter --against last-year.zip --json pairs.json")]
pub struct Args {
    /// The class: a folder, a zip or a tar.gz
    path: PathBuf,
    /// The problem whose starter code and provided files do not count
    #[arg(long, short, value_name = "P")]
    problem: Option<PathBuf>,
    /// Code that was handed out, which does not count
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,
    /// Compare with this class too, such as an earlier year's. May be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// List the pairs that score at least this, from 0 to 1
    #[arg(long, value_name = "S", default_value_t = USUAL_MIN_SCORE, value_parser = score)]
    min_score: f64,
    /// Write the pairs as JSON (`-` for standard output)
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write DIR/similar.html, which shows the pairs side by side
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn score(text: &str) -> Result<f64, &'static str> {
    let score = text.parse().ok().filter(|score| (0.0..=1.0).contains(score));
    score.ok_or("a score is a number from 0 to 1, such as 0.8")
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let page = args.out.as_ref().map(|out| out.join(PAGE));
    let gradebook = args.out.as_ref().map(|out| out.join(OutFolder::GRADEBOOK));
    let written: Vec<_> = args.json.iter().chain(&page).map(PathBuf::as_path).collect();
    let read = [&args.path].into_iter().chain(&args.against).chain(&args.problem);
    let read: Vec<_> = read.chain(&args.starter).chain(&gradebook).map(PathBuf::as_path).collect();
    super::destinations::check_destinations(&written, &read)?;

    let problem = args.problem.as_deref().map(Problem::find).transpose()?;
    let encoding = problem.as_ref().and_then(|problem| problem.build.encoding);
    let starter = args.starter.as_deref().map(|path| starter(path, encoding)).transpose()?;
    let mut starter = starter.unwrap_or_default();
    starter.extend(problem.iter().flat_map(Problem::handed_out));
    let mut works = take_in(&args.path, problem.as_ref())?;
    if let Some(gradebook) = gradebook.filter(|path| path.exists()) {
        add_wrong_outputs(&mut works, &Gradebook::read(&gradebook)?);
    }
    let mut works: Vec<_> = works.into_iter().map(|(work, _)| work).collect();
    for path in &args.against {
        works.extend(take_in(path, problem.as_ref())?.into_iter().map(|(work, _)| {
            let id = path.join(&work.id).to_string_lossy().into_owned();
            let name = if work.name == work.id { String::new() } else { work.name };
            Work { id, name, is_earlier: true, ..work }
        }));
    }

    let class = Likeness::of(works, &starter, args.min_score);
    class.notes.iter().for_each(|note| output::remark(&visible(format!("note: {note}"))));
    if let Some(file) = &args.json {
        output::write(file, &json(&class))?;
    }
    if !args.json.as_deref().is_some_and(output::is_stdout) {
        output::print(&summary(&class))?;
    }
    if let Some(page) = page {
        let title = problem.map_or_else(|| args.path.display().to_string(), |it| it.title);
        output::write(&page, similar::page(&[(&title, class)]).as_bytes())?;
        output::remark(&output::wrote(&page, "the pairs side by side"));
    }
    Ok(Status::Done)
}

fn starter(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<SourceText>, InputError> {
    let starter = intake::submission(path, intake::Reading { encoding, ..Default::default() })?;
    let sources = sources_of(&starter.files, encoding);
    if sources.is_empty() {
        return Err(InputError::in_file(path, "there is no source file here")
            .with_hint("--starter takes the code that was handed out: a file, a folder or a zip"));
    }
    Ok(sources)
}

/// The page of a graded class. A regrade keeps it while nothing that it shows has changed.
pub fn write_graded_page(gradebook: &Gradebook, dir: &Path) -> Result<(), InputError> {
    let classes: Vec<_> = gradebook
        .problems
        .iter()
        .map(|it| (&*it.title, Work::graded(it), &it.handed_out[..]))
        .collect();
    let stamp = Key::of("similar", (env!("CARGO_PKG_VERSION"), &classes)).hex();
    let (page, stamp_file) = (dir.join(PAGE), dir.join(STAMP));
    if page.exists() && fs::read(&stamp_file).is_ok_and(|earlier| earlier == stamp.as_bytes()) {
        return Ok(());
    }
    let compare = |(title, works, given)| (title, Likeness::of(works, given, USUAL_MIN_SCORE));
    let classes: Vec<_> = classes.into_iter().map(compare).collect();
    output::write(&page, similar::page(&classes).as_bytes())?;
    output::write(&stamp_file, stamp.as_bytes())
}

/// Each work, with the digest that a gradebook knows its files by.
fn take_in(path: &Path, problem: Option<&Problem>) -> Result<Vec<(Work, String)>, InputError> {
    let reading = problem.map(seedjudge_judge::reading_of).unwrap_or_default();
    let class = intake::class(path, reading)?;
    class.notes.iter().for_each(|note| output::note_on(path, note));
    let works = class.submissions.into_iter().map(|submission| {
        if let Some(why) = &submission.unusable {
            output::note_on(path, &format!("{}: {why}", submission.id));
        }
        let digest = Key::of_files(submission.files.iter().map(SourceFile::named_bytes)).hex();
        let counted = problem.map(|problem| seedjudge_judge::handed_in(problem, &submission.files));
        if let Some(Err(why)) = &counted {
            output::note_on(path, &format!("{}: {why}", submission.id));
        }
        let files = counted.and_then(Result::ok).unwrap_or(submission.files);
        let sources = sources_of(&files, reading.encoding);
        (Work { id: submission.id, name: submission.name, sources, ..Work::default() }, digest)
    });
    Ok(works.collect())
}

/// Only a grade of the very same files is evidence.
fn add_wrong_outputs(works: &mut [(Work, String)], gradebook: &Gradebook) {
    let graded =
        gradebook.problems.iter().flat_map(|it| it.submissions.iter().zip(Work::graded(it)));
    let outputs: HashMap<_, _> =
        graded.map(|(grade, work)| ((&grade.id, &grade.source_digest), work.rare_output)).collect();
    for (work, digest) in works {
        work.rare_output = outputs.get(&(&work.id, &*digest)).cloned().flatten();
    }
}

fn json(class: &Likeness) -> Vec<u8> {
    #[derive(Serialize)]
    struct Report<'a> {
        format: u32,
        pairs: Vec<Pair<'a>>,
        groups: Vec<Vec<&'a str>>,
        too_small: bool,
        notes: &'a [String],
    }
    #[derive(Serialize)]
    struct Pair<'a> {
        a: &'a str,
        b: &'a str,
        score: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        same_wrong_output: Option<&'a str>,
    }
    let pair = |pair: &similar::Pair| {
        let (a, b) = (&class.works[pair.a], &class.works[pair.b]);
        let same_wrong_output = a.output_shared_with(b).map(|output| output.case.as_str());
        Pair { a: &a.id, b: &b.id, score: pair.score, same_wrong_output }
    };
    let ids = |group: Vec<usize>| group.into_iter().map(|it| class.works[it].id.as_str()).collect();
    report::json(&Report {
        format: 1,
        pairs: class.pairs.iter().map(pair).collect(),
        groups: class.groups().into_iter().map(ids).collect(),
        too_small: class.too_small().is_some(),
        notes: &class.notes,
    })
}

fn summary(class: &Likeness) -> String {
    let mut text = format!(
        "{}; {} with a score of {} or more.\n",
        counted(class.compared().count(), "submission"),
        counted(class.pairs.len(), "pair"),
        class.min_score
    );
    for pair in class.pairs.iter().take(PAIRS_PRINTED) {
        let (a, b) = (&class.works[pair.a], &class.works[pair.b]);
        text += &format!("  {:.2}  {} and {}", pair.score, a.label(), b.label());
        if let Some(output) = a.output_shared_with(b) {
            text += &format!(", with the same wrong output on {}", visible(&output.case));
        }
        text.push('\n');
    }
    if class.pairs.len() > PAIRS_PRINTED {
        text += &format!("  and {} more, which --json lists\n", class.pairs.len() - PAIRS_PRINTED);
    }
    for group in class.groups() {
        let ids = listed(group.iter().map(|&work| &class.works[work].id));
        text += &format!("A group of {}: {ids}\n", group.len());
    }
    text.extend(class.widespread().map(|why| why + "\n"));
    text.extend(class.too_small().map(|why| why + "\n"));
    if !class.pairs.is_empty() {
        text += "Likeness is no proof: read both programs, which --out DIR shows side by side.\n";
    }
    text
}
