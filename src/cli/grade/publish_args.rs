//! The flags that say what becomes of judged grades, which `grade` and `merge` share.

use crate::cli::report::Exports;
use crate::cli::{destinations, output};
use seedjudge_core::disk::real;
use seedjudge_core::intake::is_workbook;
use seedjudge_core::model::InputError;
use seedjudge_grades::report;
use seedjudge_grades::{self as grades, Batch, Options};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What stands between a sheet's name and its ending in the filled copy.
pub const FILLED_MARK: &str = "-graded.";

#[derive(clap::Args)]
pub struct PublishArgs {
    /// Keep the gradebook, the report and the feedback in DIR. Grade into it again to regrade,
    /// with the same Course options
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub exports: Exports,
    /// A CSV or .xlsx of the class, so that those who handed in nothing are listed
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    roster: Option<PathBuf>,
    /// A Moodle worksheet or a Canvas export, a copy of which gets the grades
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    sheet: Option<PathBuf>,
    /// The title of the sheet's column for the grades, where it is not clear
    #[arg(long, value_name = "TITLE", help_heading = "Course", requires = "sheet")]
    sheet_column: Option<String>,
    /// Where the filled sheet goes [default: NAME-graded.csv, in --out or beside the sheet]
    #[arg(long, value_name = "FILE", help_heading = "Course", requires = "sheet")]
    sheet_out: Option<PathBuf>,
    /// Scores set by hand [default: overrides.toml in --out]
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    pub(super) overrides: Option<PathBuf>,
    /// Take this percentage off the score of late work that the problem's [late] does not price
    #[arg(long, value_name = "PERCENT", help_heading = "Course", value_parser = grades::percent)]
    late_penalty: Option<f64>,
    /// A list of late students: a column `id`, and optionally `submitted` or `penalty`
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    late: Option<PathBuf>,
    /// The sheet of marks for the problem's rubric [default: PROBLEM-marks.csv in --out]
    #[arg(long, value_name = "FILE", help_heading = "Course")]
    marks: Option<PathBuf>,
    /// Do without an option that --out remembers. May be repeated
    #[arg(long, value_name = "OPTION", help_heading = "Course", requires = "out")]
    pub(super) forget: Vec<Forget>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Forget {
    Roster,
    Sheet,
    Late,
    Marks,
}

impl PublishArgs {
    pub(super) fn given(&self) -> Options {
        Options {
            roster: self.roster.clone(),
            sheet: self.sheet.clone(),
            sheet_column: self.sheet_column.clone(),
            sheet_out: self.sheet_out.clone(),
            late: self.late.clone(),
            late_penalty: self.late_penalty,
            marks: self.marks.clone(),
        }
    }

    /// Where the files for the LMS go.
    pub(super) fn lms_folder(&self) -> Option<&Path> {
        let sheet = self.sheet_out.as_deref().filter(|file| !output::is_stdout(file));
        self.out.as_deref().or_else(|| sheet.or(self.sheet.as_deref())?.parent())
    }

    /// Where a filled sheet goes. With a `problem`, its name is in that of the file.
    pub(super) fn filled_sheet(&self, options: &Options, problem: Option<&str>) -> Option<PathBuf> {
        let sheet = options.sheet.as_ref()?;
        let mut name = sheet.file_stem().unwrap_or_default().to_owned();
        if let Some(problem) = problem {
            name.push(format!("-{problem}"));
        }
        let ending = if is_workbook(sheet) { None } else { sheet.extension() };
        name.push(FILLED_MARK);
        name.push(ending.unwrap_or("csv".as_ref()));
        options.sheet_out.clone().or_else(|| Some(self.lms_folder()?.join(name)))
    }

    /// One export may serve several problems, graded now or, as the `others`, before.
    pub(super) fn filled_sheets(
        &self,
        batches: &[Batch],
        options: &[Options],
        others: &[Options],
    ) -> Result<Vec<Option<PathBuf>>, InputError> {
        let usual = |options: &Options| self.filled_sheet(options, None).map(|path| real(&path));
        let mut paths = Vec::new();
        for (batch, own) in batches.iter().zip(options) {
            let is_same = |other: &&Options| usual(other) == usual(own);
            if let Some(path) = &own.sheet_out
                && others.iter().any(|other| is_same(&other))
            {
                return Err(InputError::in_file(path, "another problem's filled sheet goes here")
                    .with_hint("give --sheet-out another name"));
            }
            let is_shared = options.iter().chain(others).filter(is_same).count() > 1;
            paths.push(self.filled_sheet(own, is_shared.then_some(&batch.problem)));
        }
        Ok(paths)
    }

    pub(super) fn sheet_on_stdout(&self) -> Option<&Path> {
        self.sheet_out.as_deref().filter(|file| output::is_stdout(file))
    }

    pub(super) fn check(&self, batches: &[Batch]) -> Result<(), InputError> {
        self.exports.check(self.sheet_on_stdout())?;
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
        if batches.len() > 1 && (self.sheet.is_some() || self.marks.is_some()) {
            return Err(InputError::new("a sheet takes the grades of one problem")
                .with_hint("name the class's folder, or the problem with --problem"));
        }
        match &self.marks {
            Some(path) if batches.iter().all(|batch| batch.rubric.is_empty()) => {
                Err(InputError::in_file(path, "the problem has nothing to mark by hand")
                    .with_hint("give it a [[rubric]] with a name and points"))
            }
            Some(path) if is_workbook(path) && !path.exists() => {
                Err(InputError::in_file(path, "a new marks sheet is a CSV")
                    .with_hint("give --marks a name that ends in .csv"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_destinations(
        &self,
        batches: &[Batch],
        options: &[Options],
        sheets: &[Option<PathBuf>],
    ) -> Result<(), InputError> {
        let sheets: Vec<_> = sheets.iter().flatten().cloned().collect();
        if let Some(path) = sheets.iter().find(|path| is_workbook(path)) {
            return Err(InputError::in_file(
                path,
                "the filled sheet is a CSV, which is what an LMS takes",
            )
            .with_hint("give --sheet-out a name that ends in .csv"));
        }
        let marks = options.iter().filter_map(|it| it.marks.as_ref());
        let written = marks.chain(&sheets).map(PathBuf::as_path).chain(self.exports.files());
        let read = options.iter().flat_map(|it| [&it.roster, &it.sheet, &it.late]);
        let read = read.chain([&self.overrides]).flatten().map(PathBuf::as_path);
        let classes = batches.iter().map(|batch| batch.class.as_ref());
        destinations::check_destinations(
            &written.collect::<Vec<_>>(),
            &read.chain(classes).collect::<Vec<_>>(),
        )
    }
}
