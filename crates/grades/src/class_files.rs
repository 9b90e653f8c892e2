//! The teacher's files for one class on one problem.

use super::batch::Batch;
use super::late::Late;
use super::ledger::{Earlier, Ids, ProblemLedger};
use super::marks::{self, LineComments, MarksSheet};
use super::options::Options;
use super::out_folder::OutFolder;
use super::people::People;
use super::sheet::{Identity, Sheet};
use super::student::{Student, remark_on};
use super::{persons, regrade, roster};
use seedjudge_core::intake::{Layout, Table, is_workbook, read_table};
use seedjudge_core::model::{InputError, ProblemGrades};
use std::path::PathBuf;

pub struct ClassFiles {
    pub batch: Batch,
    pub sheet: Option<Sheet>,
    /// Everyone who will be listed, with or without work.
    pub(super) everyone: Vec<Student>,
    with_work: Vec<Student>,
    roster: Option<Table>,
    pub(super) late: Late,
    marks: Option<PathBuf>,
    comments: Option<LineComments>,
    /// As the ledger keeps them.
    options: Options,
}

impl ClassFiles {
    /// Refuses what does not fit the class, before anything is built.
    pub fn read(
        batch: Batch,
        options: &Options,
        out: Option<&OutFolder>,
        earlier: Option<&Earlier>,
    ) -> Result<Self, InputError> {
        let with_work = regrade::students_with(&batch, earlier);
        let roster = options.roster.as_deref().map(read_table).transpose()?;
        let column = options.sheet_column.as_deref();
        let sheet = options.sheet.as_deref().map(|path| {
            let known = match &roster {
                _ if batch.layout == Layout::Moodle => None,
                Some(roster) => Some(Identity::on_roster(roster, &with_work)?),
                None => Some(Vec::new()),
            };
            Sheet::of(read_table(path)?, column, with_work.clone(), known)
        });
        let sheet = sheet.transpose()?;
        let mut everyone = with_work.clone();
        match &roster {
            Some(roster) => {
                everyone.extend(roster::call(roster, &with_work)?.absent.into_iter().map(|it| it.0))
            }
            None => everyone.extend(regrade::absences(&batch, earlier).map(Student::from)),
        }
        let late = Late::read(&batch, options, sheet.as_ref(), &everyone)?;
        let mut marks = None;
        if !batch.rubric.is_empty() {
            marks = options.marks.clone().or(out.map(|out| out.marks_sheet(&batch.problem)));
        }
        let comments = out.map(|out| LineComments::read(&out.line_comments(&batch.problem)));
        let comments = comments.transpose()?.flatten();
        let options = out.map(|out| options.to_store(&out.path)).unwrap_or_default();
        let files =
            Self { batch, sheet, everyone, with_work, roster, late, marks, comments, options };
        files.marks_sheet()?;
        Ok(files)
    }

    pub fn refuse_silent_change(&self, earlier: &Earlier) -> Result<(), InputError> {
        let ledger = earlier.ledger.problems.get(&self.batch.problem);
        ledger.map_or(Ok(()), |ledger| self.late.refuse_silent_change(&self.batch, ledger))
    }

    /// Joins what was just judged to what an earlier grading left, and notes what the files say.
    pub(super) fn record(
        &self,
        problem: &mut ProblemGrades,
        earlier: Option<&Earlier>,
        ledger: &mut ProblemLedger,
        remarks: &mut Vec<String>,
    ) -> Result<(), InputError> {
        let batch = &self.batch;
        ledger.digest.clone_from(&batch.digest);
        ledger.options.clone_from(&self.options);
        remarks.extend(self.late.record(problem, ledger));
        remarks.extend(earlier.and_then(|earlier| regrade::keep_students(problem, batch, earlier)));
        if let Some(roster) = &self.roster {
            remarks.extend(roster::apply(roster, problem, batch, &self.with_work)?);
        }
        problem.submissions.sort_by(|a, b| a.id.cmp(&b.id));
        self.identify(problem, ledger)?;
        remarks.extend(self.late.unused_extensions(problem));
        Ok(())
    }

    /// Returns the marks sheet, if it has gained something.
    pub(super) fn record_marks(
        &self,
        problem: &mut ProblemGrades,
        remarks: &mut Vec<String>,
    ) -> Result<Option<(PathBuf, Vec<u8>)>, InputError> {
        // Read again, since the teacher may have gone on marking while the class was judged.
        let mut sheet = self.marks_sheet()?;
        marks::record(problem, &self.batch.rubric, sheet.as_mut());
        LineComments::record(self.comments.as_ref(), problem);
        if let Some((sheet, path)) = sheet.zip(self.marks.clone()) {
            let remark = |what, names| remark_on(&format!("{}: {what}", path.display()), names);
            remarks.extend(remark("marks, but no work with this id", &sheet.strangers));
            let uncounted = "marks that do not count, as no item has the name";
            remarks.extend(remark(uncounted, &sheet.stray_columns));
            if sheet.has_changed && !is_workbook(&path) {
                return Ok(Some((path, sheet.to_bytes())));
            }
        } else if !self.batch.rubric.is_empty() {
            remarks.push(
                "the problem has a rubric: --out or --marks writes a sheet for its marks".into(),
            );
        }
        Ok(None)
    }

    /// Notes what will tell who these students are in other problems.
    fn identify(
        &self,
        problem: &ProblemGrades,
        ledger: &mut ProblemLedger,
    ) -> Result<(), InputError> {
        let is_moodle = self.batch.layout == Layout::Moodle;
        // Latecomers from a plain folder do not change what the others' ids are.
        if is_moodle {
            ledger.ids = Ids::Participants;
        } else if self.with_work.len() == self.batch.students.len() {
            ledger.ids = Ids::Lasting;
        }
        let sheet = self.sheet.as_ref().map(|sheet| &sheet.table);
        for table in self.roster.iter().chain(sheet) {
            let people = People::of(table, &self.with_work)?;
            ledger.shared_names.extend(persons::shared_names(&people, &self.with_work));
            if !is_moodle {
                continue;
            }
            if people.join_teams(&self.with_work).is_some() {
                ledger.ids = Ids::Teams;
            } else if people.is_worksheet {
                ledger.addresses.extend(persons::addresses(&people, problem));
            }
        }
        Ok(())
    }

    fn marks_sheet(&self) -> Result<Option<MarksSheet>, InputError> {
        let read = |path| MarksSheet::read(path, &self.batch.rubric, &self.with_work);
        self.marks.as_deref().map(read).transpose()
    }
}
