//! Everything between judged grades and the teacher, which `grade` and `merge` share.

use super::{files, status_of};
use crate::cli::report::{Exports, write_pages};
use crate::cli::{Failure, Status, output};
use crate::course::{
    self, Batch, Earlier, Late, OutFolder, Overrides, Roster, Rules, Settled, Sheet,
};
use crate::intake::Layout;
use crate::model::text::{counted, visible};
use crate::model::{Gradebook, InputError};
use crate::report;
use std::path::{Path, PathBuf};

const CHANGES_SHOWN: usize = 40;

#[derive(clap::Args)]
pub struct PublishArgs {
    /// Keep the gradebook, the report and the feedback in DIR. Grade into it again to regrade
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub exports: Exports,
    /// A CSV of the class, so that those who handed in nothing are listed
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
    overrides: Option<PathBuf>,
    /// Take this percentage off the score of work that the LMS or --late marks as late
    #[arg(long, value_name = "PERCENT", help_heading = "Course", value_parser = Late::percent)]
    late_penalty: Option<f64>,
    /// A CSV of late students: a column `id`, and optionally one `penalty`
    #[arg(long, value_name = "FILE", help_heading = "Course", requires = "late_penalty")]
    late: Option<PathBuf>,
}

impl PublishArgs {
    /// Where the files for the LMS go.
    fn lms_folder(&self) -> Option<&Path> {
        let sheet = self.sheet_out.as_deref().filter(|file| !output::is_stdout(file));
        self.out.as_deref().or_else(|| sheet.or(self.sheet.as_deref())?.parent())
    }

    fn filled_sheet(&self) -> Option<PathBuf> {
        let sheet = self.sheet.as_ref()?;
        let mut name = sheet.file_stem().unwrap_or_default().to_owned();
        name.push("-graded.");
        name.push(sheet.extension().unwrap_or("csv".as_ref()));
        self.sheet_out.clone().or_else(|| Some(self.lms_folder()?.join(name)))
    }

    fn sheet_uses_stdout(&self) -> bool {
        self.sheet_out.as_deref().is_some_and(output::is_stdout)
    }

    fn check_files(&self, batches: &[Batch]) -> Result<(), InputError> {
        self.exports.check()?;
        if self.exports.uses_stdout() && self.sheet_uses_stdout() {
            return Err(InputError::new("two reports would be written to standard output")
                .with_hint("give each a file of its own"));
        }
        let is_class = |out: &Path, batch: &Batch| {
            files::real(out).ancestors().take(2).any(|at| at == files::real(batch.class.as_ref()))
        };
        if let Some(out) = self.out.as_ref().filter(|out| batches.iter().any(|b| is_class(out, b)))
        {
            return Err(InputError::in_file(out, "the next run would take this for a submission")
                .with_hint("give --out a folder outside the class"));
        }
        let sheet = self.filled_sheet();
        let written: Vec<_> = self.exports.files().chain(sheet.as_deref()).collect();
        let read = [&self.roster, &self.sheet, &self.overrides, &self.late].into_iter().flatten();
        let classes = batches.iter().map(|batch| batch.class.as_ref());
        files::check_destinations(
            &written,
            &read.map(PathBuf::as_path).chain(classes).collect::<Vec<_>>(),
        )
    }
}

/// The teacher's files, read and checked against the class, and the `--out` folder, locked.
pub struct Publisher<'a> {
    args: &'a PublishArgs,
    batches: Vec<Batch>,
    rules: Rules,
    sheet: Option<Sheet>,
    out: Option<OutFolder>,
    earlier: Option<Earlier>,
}

impl<'a> Publisher<'a> {
    pub fn open(args: &'a PublishArgs, batches: Vec<Batch>) -> Result<Self, InputError> {
        args.check_files(&batches)?;
        let roster = args.roster.as_deref().map(Roster::read).transpose()?;
        let sheet =
            args.sheet.as_deref().map(|path| Sheet::read(path, args.sheet_column.as_deref()));
        let sheet = sheet.transpose()?;
        let out = args.out.as_deref().map(OutFolder::lock).transpose()?;
        let earlier = out.as_ref().map(read_earlier).transpose()?.flatten();
        let marked = match (&sheet, &batches[..]) {
            (None, _) => Default::default(),
            (Some(sheet), [batch]) => {
                let students = batch.students_with(earlier.as_ref());
                sheet.check(&students)?;
                sheet.marked_late(&students)?
            }
            (Some(_), _) => {
                return Err(InputError::new("a sheet takes the grades of one problem")
                    .with_hint("name the class's folder, or the problem with --problem"));
            }
        };
        let late =
            args.late_penalty.map(|percent| Late::new(percent, args.late.as_deref(), marked));
        let usual = args.out.as_ref().map(|out| out.join(OutFolder::OVERRIDES));
        let overrides = args.overrides.clone().or(usual.filter(|usual| usual.exists()));
        let overrides = overrides.as_deref().map(Overrides::read).transpose()?.unwrap_or_default();
        let rules = Rules { roster, late: late.transpose()?, overrides };
        rules.check(&batches, earlier.as_ref())?;
        Ok(Self { args, batches, rules, sheet, out, earlier })
    }

    /// Writes all that can be written, the record first, and then returns the first error.
    pub fn publish(self, judged: Gradebook) -> Result<Status, Failure> {
        let settled = self.rules.settle(judged, &self.batches, self.earlier.as_ref())?;
        let gradebook = &settled.gradebook;
        let changes = self.earlier.as_ref().map(|earlier| course::changes(earlier, &settled));
        let mut remarks: Vec<_> =
            settled.remarks.iter().map(|text| format!("note: {text}")).collect();
        let written = [
            self.write_record(&settled, changes.as_deref(), &mut remarks),
            self.args.exports.write(gradebook),
            self.write_sheet(gradebook, &mut remarks),
            self.write_moodle_feedback(gradebook, &mut remarks),
        ];
        let changes = changes.as_deref().map(summary_of).unwrap_or_default();
        if self.args.exports.uses_stdout() || self.args.sheet_uses_stdout() {
            changes.lines().for_each(output::remark);
        } else {
            output::print(&(report::table(gradebook, output::width()) + &changes))?;
        }
        remarks.iter().for_each(|remark| output::remark(remark));
        written.into_iter().collect::<Result<(), _>>()?;
        Ok(status_of(gradebook))
    }

    fn write_record(
        &self,
        settled: &Settled,
        changes: Option<&[String]>,
        remarks: &mut Vec<String>,
    ) -> Result<(), InputError> {
        let Some(out) = &self.out else { return Ok(()) };
        out.save(&report::json(&settled.gradebook), &settled.ledger)?;
        if let Some(changes) = changes {
            let lines: String = changes.iter().flat_map(|line| [line, "\n"]).collect();
            out.write(OutFolder::CHANGES, lines.as_bytes())?;
        }
        write_pages(&settled.gradebook, &out.path, self.args.exports.reveal)?;
        remarks.push(wrote(&out.path.join("index.html"), "the report"));
        Ok(())
    }

    fn write_sheet(
        &self,
        gradebook: &Gradebook,
        remarks: &mut Vec<String>,
    ) -> Result<(), InputError> {
        let Some((sheet, path)) = self.sheet.as_ref().zip(self.args.filled_sheet()) else {
            return Ok(());
        };
        for problem in gradebook.problems.iter().filter(|p| p.name == self.batches[0].problem) {
            let filled = sheet.fill(problem)?;
            output::write(&path, &filled.bytes)?;
            remarks.push(wrote(&path, &filled.summary));
            remarks.extend(filled.remarks.iter().map(|text| format!("note: {text}")));
        }
        Ok(())
    }

    fn write_moodle_feedback(
        &self,
        gradebook: &Gradebook,
        remarks: &mut Vec<String>,
    ) -> Result<(), InputError> {
        let Some(folder) = self.args.lms_folder() else { return Ok(()) };
        for problem in &gradebook.problems {
            let path = folder.join(format!("{}-feedback.zip", problem.name));
            let is_moodle =
                |batch: &Batch| batch.problem == problem.name && batch.layout == Layout::Moodle;
            // One that an earlier run left would otherwise hold old scores.
            if self.batches.iter().any(is_moodle) || self.out.is_some() && path.exists() {
                let reveal = self.args.exports.reveal;
                let zip = course::moodle_feedback(gradebook, problem, |one, id| {
                    report::feedback_html(one, id, reveal)
                });
                output::write(
                    &path,
                    &zip.map_err(|error| InputError::io("write", &path, &error))?,
                )?;
                remarks.push(wrote(&path, "the feedback, for Moodle"));
            }
        }
        Ok(())
    }
}

fn read_earlier(out: &OutFolder) -> Result<Option<Earlier>, InputError> {
    let path = out.path.join(OutFolder::GRADEBOOK);
    if !path.exists() {
        return Ok(None);
    }
    let gradebook = Gradebook::read(&path).map_err(|error| {
        let hint = error.hint().unwrap_or_default().to_owned();
        error.with_hint(format!("{hint}; move this one away to start afresh"))
    })?;
    Ok(Some(Earlier { gradebook, ledger: out.ledger()? }))
}

fn summary_of(changes: &[String]) -> String {
    if changes.is_empty() {
        return "\nNo score moved since the last run.\n".to_owned();
    }
    let mut text = format!("\n{} since the last run:\n", counted(changes.len(), "change"));
    text.extend(changes.iter().take(CHANGES_SHOWN).map(|line| format!("  {line}\n")));
    if changes.len() > CHANGES_SHOWN {
        text += &format!("  The rest are in {}.\n", OutFolder::CHANGES);
    }
    text
}

fn wrote(path: &Path, what: &str) -> String {
    visible(format!("Wrote {}: {what}.", path.display()))
}
