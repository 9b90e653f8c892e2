//! The flags that say what becomes of judged grades, which `grade` and `merge` share.

use super::files;
use crate::cli::output;
use crate::cli::report::Exports;
use crate::course::{Batch, Late};
use crate::disk::real;
use crate::intake::is_workbook;
use crate::model::InputError;
use crate::report;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What stands between a sheet's name and its ending in the filled copy.
pub const FILLED_MARK: &str = "-graded.";

#[derive(clap::Args)]
pub struct PublishArgs {
    /// Keep the gradebook, the report and the feedback in DIR. Grade into it again to regrade
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub exports: Exports,
    /// A CSV or .xlsx of the class, so that those who handed in nothing are listed
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    pub(super) roster: Option<PathBuf>,
    /// A Moodle worksheet or a Canvas export, a copy of which gets the grades
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    pub(super) sheet: Option<PathBuf>,
    /// The title of the sheet's column for the grades, where it is not clear
    #[arg(long, value_name = "TITLE", help_heading = "Course", requires = "sheet")]
    pub(super) sheet_column: Option<String>,
    /// Where the filled sheet goes [default: NAME-graded.csv, in --out or beside the sheet]
    #[arg(long, value_name = "FILE", help_heading = "Course", requires = "sheet")]
    sheet_out: Option<PathBuf>,
    /// Scores set by hand [default: overrides.toml in --out]
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    pub(super) overrides: Option<PathBuf>,
    /// Take this percentage off the score of work that the LMS or --late marks as late
    #[arg(long, value_name = "PERCENT", help_heading = "Course", value_parser = Late::percent)]
    pub(super) late_penalty: Option<f64>,
    /// A CSV of late students: a column `id`, and optionally one `penalty`
    #[arg(long, value_name = "FILE", help_heading = "Course", requires = "late_penalty")]
    pub(super) late: Option<PathBuf>,
}

impl PublishArgs {
    /// Where the files for the LMS go.
    pub(super) fn lms_folder(&self) -> Option<&Path> {
        let sheet = self.sheet_out.as_deref().filter(|file| !output::is_stdout(file));
        self.out.as_deref().or_else(|| sheet.or(self.sheet.as_deref())?.parent())
    }

    pub(super) fn filled_sheet(&self) -> Option<PathBuf> {
        let sheet = self.sheet.as_ref()?;
        let mut name = sheet.file_stem().unwrap_or_default().to_owned();
        name.push(FILLED_MARK);
        name.push(sheet.extension().filter(|_| !is_workbook(sheet)).unwrap_or("csv".as_ref()));
        self.sheet_out.clone().or_else(|| Some(self.lms_folder()?.join(name)))
    }

    pub(super) fn sheet_uses_stdout(&self) -> bool {
        self.sheet_out.as_deref().is_some_and(output::is_stdout)
    }

    pub(super) fn check_files(&self, batches: &[Batch]) -> Result<(), InputError> {
        self.exports.check()?;
        if self.exports.uses_stdout() && self.sheet_uses_stdout() {
            return Err(InputError::new("two reports would be written to standard output")
                .with_hint("give each a file of its own"));
        }
        let chosen = batches.iter().flat_map(|batch| batch.chosen()).map(|student| &student.id);
        let students = chosen.collect::<BTreeSet<_>>().len();
        if self.exports.gradescope.is_some() && students > 1 {
            return Err(report::not_for_gradescope(students));
        }
        let is_class = |out: &Path, batch: &Batch| {
            real(out).ancestors().take(2).any(|at| at == real(batch.class.as_ref()))
        };
        if let Some(out) = self.out.as_ref().filter(|out| batches.iter().any(|b| is_class(out, b)))
        {
            return Err(InputError::in_file(out, "the next run would take this for a submission")
                .with_hint("give --out a folder outside the class"));
        }
        let sheet = self.filled_sheet();
        if let Some(path) = sheet.as_deref().filter(|path| is_workbook(path)) {
            return Err(InputError::in_file(
                path,
                "the filled sheet is a CSV, which is what an LMS takes",
            )
            .with_hint("give --sheet-out a name that ends in .csv"));
        }
        let written: Vec<_> = self.exports.files().chain(sheet.as_deref()).collect();
        let read = [&self.roster, &self.sheet, &self.overrides, &self.late].into_iter().flatten();
        let classes = batches.iter().map(|batch| batch.class.as_ref());
        let read: Vec<_> = read.map(PathBuf::as_path).chain(classes).collect();
        files::check_destinations(&written, &read)
    }
}
