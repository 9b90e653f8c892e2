//! `seedjudge report`, and the writing of reports, which `grade` shares.

use super::{Failure, Status, output};
use seedjudge_core::model::{Gradebook, InputError, Verdict};
use seedjudge_grades::OutFolder;
use seedjudge_grades::report;
use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Lists the pages that we wrote into a folder, so that only those are ever removed.
const PAGE_LIST: &str = ".pages";

/// Write the reports of a stored gradebook again, without running anything
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge report lab3 --out released --reveal")]
pub struct Args {
    /// A gradebook's file, or the folder that `grade --out` wrote
    #[arg(value_name = "GRADEBOOK_OR_DIR")]
    gradebook: PathBuf,
    /// Write the teacher's report and the students' feedback into DIR
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

// The reports that are one file each.
#[derive(clap::Args)]
pub struct Exports {
    /// Write the gradebook as JSON (`-` for standard output)
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write a row for each submission, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write JUnit XML, for a student's CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write Gradescope's results.json, for one student
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// Show hidden cases to students, in feedback, JUnit and Gradescope
    #[arg(long)]
    pub reveal: bool,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let Args { gradebook: path, out, exports } = args;
    exports.check(None)?;
    if exports.reveal && [&out, &exports.junit, &exports.gradescope].iter().all(|it| it.is_none()) {
        let error = InputError::new(
            "--reveal changes what students get, and none of that is being written",
        );
        return Err(error.with_hint("add --out DIR to write their feedback again").into());
    }
    let path = OutFolder::gradebook_at(path);
    let gradebook = Gradebook::read(&path)?;
    let is_gradebook =
        |file: &Path| file.canonicalize().is_ok_and(|it| Some(it) == path.canonicalize().ok());
    if exports.files().any(is_gradebook) {
        let error = InputError::in_file(&path, "a report would be written over this gradebook");
        return Err(error.with_hint("give the report another name").into());
    }
    if !exports.uses_stdout() {
        output::print(&report::table(&gradebook, output::width()))?;
    }
    if let Some(out) = out {
        write_pages(&gradebook, &out, exports.reveal)?;
        output::remark(&format!("Wrote {}", out.join("index.html").display()));
    }
    exports.write(&gradebook)?;
    Ok(status_of(&gradebook))
}

pub fn status_of(gradebook: &Gradebook) -> Status {
    let all_judged = gradebook.grades().all(|grade| grade.verdict != Verdict::JudgeError);
    if all_judged { Status::Done } else { Status::NotJudged }
}

impl Exports {
    /// Refuses two reports in one place, before any slow work.
    pub fn check(&self, sheet: Option<&Path>) -> Result<(), InputError> {
        let mut seen = BTreeSet::new();
        match self.files().chain(sheet).find(|file| !seen.insert(*file)) {
            None => Ok(()),
            Some(file) => {
                let place = if output::is_stdout(file) { "standard output".as_ref() } else { file };
                let cause = format!("two reports would be written to {}", place.display());
                Err(InputError::new(cause).with_hint("give each a file of its own"))
            }
        }
    }

    pub fn uses_stdout(&self) -> bool {
        self.files().any(output::is_stdout)
    }

    /// Writes every report that can be written, and then returns the first error.
    pub fn write(&self, gradebook: &Gradebook) -> Result<(), InputError> {
        let write = |file: &Option<PathBuf>, render: &dyn Fn() -> Result<Vec<u8>, InputError>| {
            file.as_ref().map_or(Ok(()), |file| output::write(file, &render()?))
        };
        let written = [
            write(&self.json, &|| Ok(report::json(gradebook))),
            write(&self.csv, &|| Ok(report::csv(gradebook))),
            write(&self.junit, &|| Ok(report::junit(gradebook, self.reveal))),
            write(&self.gradescope, &|| report::gradescope(gradebook, self.reveal)),
        ];
        written.into_iter().collect()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.json, &self.csv, &self.junit, &self.gradescope]
            .into_iter()
            .filter_map(Option::as_deref)
    }
}

/// Writes `index.html` and the students' pages, and removes those of students who are gone.
pub fn write_pages(gradebook: &Gradebook, dir: &Path, reveal: bool) -> Result<(), InputError> {
    for folder in report::PAGE_FOLDERS.map(|folder| dir.join(folder)) {
        fs::create_dir_all(&folder).map_err(|error| InputError::io("make", &folder, &error))?;
    }
    // Removing comes first: on a disk that ignores case, an old name may be a new page's too.
    replace_page_list(dir, &report::page_paths(gradebook))?;
    report::pages(gradebook, reveal, |relative, bytes| {
        // A page can always be made again, so it is not worth a flush to the disk.
        let path = dir.join(relative);
        fs::write(&path, bytes).map_err(|error| InputError::io("write", &path, &error))
    })?;
    super::similar::write_graded_page(gradebook, dir)
}

fn replace_page_list(dir: &Path, pages: &[String]) -> Result<(), InputError> {
    let list = dir.join(PAGE_LIST);
    let earlier = fs::read_to_string(&list).unwrap_or_default();
    let current: BTreeSet<_> = pages.iter().map(String::as_str).collect();
    for stale in earlier.lines().filter(|page| is_page(page) && !current.contains(page)) {
        let path = dir.join(stale);
        if let Err(error) = fs::remove_file(&path)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(InputError::io("remove", &path, &error));
        }
    }
    output::write(&list, pages.join("\n").as_bytes())
}

/// Whatever the list says, nothing outside the pages' folders is removed.
fn is_page(relative: &str) -> bool {
    relative
        .split_once('/')
        .is_some_and(|(folder, name)| report::PAGE_FOLDERS.contains(&folder) && !name.contains('/'))
}
