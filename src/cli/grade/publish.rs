//! Everything between judged grades and the teacher, which `grade` and `merge` share.

use super::publish_args::{FILLED_MARK, PublishArgs};
use crate::cli::report::{status_of, write_pages};
use crate::cli::{Failure, Status, output};
use crate::course::{
    self, Batch, Earlier, Late, OutFolder, Overrides, Roster, Rules, Settled, Sheet,
};
use crate::intake::Layout;
use crate::model::text::{counted, visible};
use crate::model::{Gradebook, InputError};
use crate::report;
use std::fs;
use std::path::Path;

const CHANGES_SHOWN: usize = 40;

/// The teacher's files, read and checked against the class, and the `--out` folder, locked.
pub struct Publisher<'a> {
    args: &'a PublishArgs,
    batches: Vec<Batch>,
    rules: Rules,
    sheet: Option<Sheet>,
    out: Option<OutFolder>,
    earlier: Option<Earlier>,
    last_told: Option<Earlier>,
}

impl<'a> Publisher<'a> {
    pub fn open(args: &'a PublishArgs, batches: Vec<Batch>) -> Result<Self, InputError> {
        args.check_files(&batches)?;
        let roster = args.roster.as_deref().map(Roster::read).transpose()?;
        let out = args.out.as_deref().map(OutFolder::lock).transpose()?;
        let earlier = out.as_ref().map(OutFolder::earlier).transpose()?.flatten();
        let last_told = out.as_ref().map(OutFolder::last_told).transpose()?.flatten();
        let (sheet, marked) = match (&args.sheet, &batches[..]) {
            (None, _) => (None, None),
            (Some(path), [batch]) => {
                let students = course::students_with(batch, earlier.as_ref());
                let sheet = Sheet::read(path, args.sheet_column.as_deref(), students.clone())?;
                let marked = sheet.marked_late(&students)?;
                (Some(sheet), Some(marked))
            }
            (Some(_), _) => {
                return Err(InputError::new("a sheet takes the grades of one problem")
                    .with_hint("name the class's folder, or the problem with --problem"));
            }
        };
        let late =
            args.late_penalty.map(|percent| Late::new(percent, args.late.as_deref(), marked));
        let overrides = match (&out, args.overrides.as_deref()) {
            (Some(out), named) => out.overrides(named, earlier.as_ref())?,
            (None, Some(named)) => Overrides::read(named)?,
            (None, None) => Overrides::default(),
        };
        let rules = Rules { roster, late: late.transpose()?, overrides };
        rules.check(&batches, earlier.as_ref())?;
        Ok(Self { args, batches, rules, sheet, out, earlier, last_told })
    }

    /// Writes all that can be written, the record first, and then returns the first error.
    pub fn publish(self, judged: Gradebook) -> Result<Status, Failure> {
        let settled = self.rules.settle(judged, &self.batches, self.earlier.as_ref())?;
        let gradebook = &settled.gradebook;
        let known = self.last_told.as_ref().or(self.earlier.as_ref());
        let changes = known.map(|known| course::changes(known, &settled));
        let mut remarks: Vec<_> =
            settled.remarks.iter().map(|text| format!("note: {text}")).collect();
        let written = [
            self.write_record(&settled, changes.as_deref(), &mut remarks),
            self.args.exports.write(gradebook),
            self.write_sheet(gradebook, &mut remarks),
            self.write_moodle_feedback(gradebook, &mut remarks),
        ];
        if changes.as_ref().is_some_and(|changes| !changes.is_empty()) {
            remarks.extend(self.outdated_sheets());
        }
        let changes = changes.as_deref().map(summary_of).unwrap_or_default();
        if self.args.exports.uses_stdout() || self.args.sheet_uses_stdout() {
            changes.lines().for_each(output::remark);
        } else {
            output::print(&(report::table(gradebook, output::width()) + &changes))?;
        }
        remarks.iter().for_each(|remark| output::remark(remark));
        written.into_iter().collect::<Result<(), _>>()?;
        self.out.as_ref().map(OutFolder::mark_as_told).transpose()?;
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

    /// A sheet that an earlier grading filled is the one that would be uploaded by mistake.
    fn outdated_sheets(&self) -> impl Iterator<Item = String> {
        let files = self.out.iter().flat_map(|out| fs::read_dir(&out.path)).flatten().flatten();
        let sheets = files.filter(|file| file.file_name().to_string_lossy().contains(FILLED_MARK));
        let fresh = self.args.filled_sheet();
        sheets.map(|file| file.path()).filter(move |path| Some(path) != fresh.as_ref()).map(
            |path| {
                visible(format!(
                    "note: {} is from an earlier run; --sheet fills it again",
                    path.display()
                ))
            },
        )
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
            // One that an earlier grading left would otherwise hold old scores.
            if self.batches.iter().any(is_moodle) || self.out.is_some() && path.exists() {
                let reveal = self.args.exports.reveal;
                let zip = course::moodle_feedback(gradebook, problem, |one, id| {
                    report::feedback_html(one, id, reveal)
                });
                let zip = zip.map_err(|error| InputError::io("write", &path, &error))?;
                output::write(&path, &zip)?;
                remarks.push(wrote(&path, "the feedback, for Moodle"));
            }
        }
        Ok(())
    }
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
