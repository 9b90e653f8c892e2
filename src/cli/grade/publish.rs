//! Everything between judged grades and the teacher, which `grade` and `merge` share.

use super::publish_args::{FILLED_MARK, Forget, PublishArgs};
use super::remembered;
use crate::cli::output::{self, wrote};
use crate::cli::report::{status_of, write_pages};
use crate::cli::{Failure, Status};
use seedjudge_core::intake::Layout;
use seedjudge_core::model::text::{counted, visible};
use seedjudge_core::model::{Gradebook, InputError};
use seedjudge_grades::report;
use seedjudge_grades::{
    self as grades, Batch, ClassFiles, Earlier, FinalGrades, Options, OutFolder, Overrides,
    TeacherFiles,
};
use std::fs;
use std::path::PathBuf;

const CHANGES_SHOWN: usize = 40;

/// The teacher's files, read and checked against the class, and the `--out` folder, locked.
pub struct Publisher<'a> {
    args: &'a PublishArgs,
    files: TeacherFiles,
    /// One for each class.
    filled_sheets: Vec<Option<PathBuf>>,
    out: Option<OutFolder>,
    earlier: Option<Earlier>,
    last_told: Option<Earlier>,
}

impl<'a> Publisher<'a> {
    pub fn open(args: &'a PublishArgs, batches: Vec<Batch>) -> Result<Self, InputError> {
        args.check(&batches)?;
        let out = args.out.as_deref().map(OutFolder::lock).transpose()?;
        let mut earlier = out.as_ref().map(OutFolder::earlier).transpose()?.flatten();
        let mut last_told = out.as_ref().map(OutFolder::last_told).transpose()?.flatten();
        if let Some(earlier) = &mut earlier
            && args.forget.contains(&Forget::Roster)
        {
            // So that those who go are listed among the changes.
            last_told.get_or_insert_with(|| earlier.clone());
            batches.iter().for_each(|batch| earlier.forget_roster(&batch.problem));
        }
        let options =
            batches.iter().map(|batch| remembered::options(args, batch, earlier.as_ref()));
        let mut options = options.collect::<Result<Vec<_>, _>>()?;
        keep_late_list_where_priced(&batches, &mut options);
        let mut others = Vec::new();
        if let Some((earlier, out)) = earlier.as_ref().zip(out.as_ref()) {
            others.extend(earlier.other_options(&batches).map(|it| it.restored(&out.path)));
        }
        let mut filled_sheets = args.filled_sheets(&batches, &options, &others)?;
        args.check_destinations(&batches, &options, &filled_sheets)?;
        let mut classes = Vec::new();
        for ((batch, options), filled) in batches.into_iter().zip(&options).zip(&mut filled_sheets)
        {
            let class = ClassFiles::read(batch, options, out.as_ref(), earlier.as_ref())?;
            if let Some(earlier) = &earlier
                && !args.forget.contains(&Forget::Late)
            {
                class.refuse_silent_change(earlier)?;
            }
            // With no --out to remember it, only the file shows that another problem filled it.
            if let (None, Some(sheet), Some(path)) = (&out, &class.sheet, &filled)
                && options.sheet_out.is_none()
                && options.sheet_column.is_some()
                && sheet.is_filled_otherwise(path)
            {
                *filled = args.filled_sheet(options, Some(&class.batch.problem));
            }
            classes.push(class);
        }
        let overrides = match (&out, args.overrides.as_deref()) {
            (Some(out), named) => out.overrides(named, earlier.as_ref())?,
            (None, Some(named)) => Overrides::read(named)?,
            (None, None) => Overrides::default(),
        };
        let files = TeacherFiles::new(classes, overrides, earlier.as_ref())?;
        Ok(Self { args, files, filled_sheets, out, earlier, last_told })
    }

    /// Writes all that can be written, the record first, and then returns the first error.
    pub fn publish(self, judged: Gradebook) -> Result<Status, Failure> {
        let graded = self.files.apply(judged, self.earlier.as_ref())?;
        let gradebook = &graded.gradebook;
        let known = self.last_told.as_ref().or(self.earlier.as_ref());
        let changes = known.map(|known| grades::changes(known, &graded));
        let mut remarks: Vec<_> =
            graded.remarks.iter().map(|text| format!("note: {text}")).collect();
        let written = [
            self.write_record(&graded, changes.as_deref(), &mut remarks),
            write_marks_sheets(&graded, &mut remarks),
            self.args.exports.write(gradebook),
            self.write_sheets(gradebook, &mut remarks),
            self.write_moodle_feedback(gradebook, &mut remarks),
        ];
        if changes.as_ref().is_some_and(|changes| !changes.is_empty()) {
            remarks.extend(self.outdated_sheets());
        }
        let changes = changes.as_deref().map(summary_of).unwrap_or_default();
        if self.args.exports.uses_stdout() || self.args.sheet_on_stdout().is_some() {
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
        graded: &FinalGrades,
        changes: Option<&[String]>,
        remarks: &mut Vec<String>,
    ) -> Result<(), InputError> {
        let Some(out) = &self.out else { return Ok(()) };
        out.save(&report::json(&graded.gradebook), &graded.ledger)?;
        if let Some(changes) = changes {
            let lines: String = changes.iter().flat_map(|line| [line, "\n"]).collect();
            out.write(OutFolder::CHANGES, lines.as_bytes())?;
        }
        write_pages(&graded.gradebook, &out.path, self.args.exports.reveal)?;
        remarks.push(wrote(&out.path.join("index.html"), "the report"));
        Ok(())
    }

    fn write_sheets(
        &self,
        gradebook: &Gradebook,
        remarks: &mut Vec<String>,
    ) -> Result<(), InputError> {
        for (class, path) in self.files.classes.iter().zip(&self.filled_sheets) {
            let problem = gradebook.problems.iter().find(|it| it.name == class.batch.problem);
            let (Some(sheet), Some(path), Some(problem)) = (&class.sheet, path, problem) else {
                continue;
            };
            let filled = sheet.fill(problem)?;
            output::write(path, &filled.bytes)?;
            remarks.push(wrote(path, &filled.summary));
            remarks.extend(filled.remarks.iter().map(|text| format!("note: {text}")));
        }
        Ok(())
    }

    /// A sheet that an earlier grading filled is the one that would be uploaded by mistake.
    fn outdated_sheets(&self) -> impl Iterator<Item = String> {
        let files = self.out.iter().flat_map(|out| fs::read_dir(&out.path)).flatten().flatten();
        let sheets = files.filter(|file| file.file_name().to_string_lossy().contains(FILLED_MARK));
        let old = sheets.map(|file| file.path());
        let old =
            old.filter(|path| !self.filled_sheets.iter().flatten().any(|fresh| fresh == path));
        old.map(|path| {
            visible(format!(
                "note: {} is from an earlier run; --sheet fills it again",
                path.display()
            ))
        })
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
            if self.files.classes.iter().any(|class| is_moodle(&class.batch))
                || self.out.is_some() && path.exists()
            {
                let zip = grades::moodle_feedback(gradebook, problem, self.args.exports.reveal);
                let zip = zip.map_err(|error| InputError::io("write", &path, &error))?;
                output::write(&path, &zip)?;
                remarks.push(wrote(&path, "the feedback, for Moodle"));
            }
        }
        Ok(())
    }
}

/// Of several problems, `--late` is for those on which lateness has a price.
fn keep_late_list_where_priced(batches: &[Batch], options: &mut [Options]) {
    let classes = batches.iter().zip(options).filter(|(_, options)| options.late.is_some());
    let (priced, free): (Vec<_>, Vec<_>) = classes
        .partition(|(batch, options)| batch.late.is_some() || options.late_penalty.is_some());
    if priced.is_empty() {
        return;
    }
    for (batch, options) in free {
        options.late = None;
        output::note_on(batch.problem.as_ref(), "--late is not used, as it has no [late] table");
    }
}

fn write_marks_sheets(graded: &FinalGrades, remarks: &mut Vec<String>) -> Result<(), InputError> {
    for (path, bytes) in &graded.marks_sheets {
        output::write(path, bytes)?;
        remarks.push(wrote(path, "fill in the marks there, and grade again"));
    }
    Ok(())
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
