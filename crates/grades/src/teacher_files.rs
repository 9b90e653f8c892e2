//! The teacher's own files for one grading, and the gradebook that they make of judged grades.

use super::class_files::ClassFiles;
use super::final_score::{ToDo, make_final};
use super::ledger::{Earlier, Ledger, ProblemLedger};
use super::overrides::{Known, Overrides};
use super::student::{Student, remark_on};
use super::{late, persons, regrade};
use seedjudge_core::model::{Gradebook, InputError, ProblemGrades};
use std::path::PathBuf;

/// Each is followed by the students whom it is for.
const REMEDIES: [(ToDo, &str); 3] = [
    (ToDo::Mark, "no score until it is marked"),
    (
        ToDo::ConfirmMarks,
        "work has changed since it was marked, and has no score; to confirm the marks, empty the `source` cell of",
    ),
    (
        ToDo::GiveTime,
        "give a newer worksheet with --sheet, or a `submitted` time or a `penalty` with --late for",
    ),
];

pub struct TeacherFiles {
    pub classes: Vec<ClassFiles>,
    overrides: Overrides,
}

pub struct FinalGrades {
    pub gradebook: Gradebook,
    pub ledger: Ledger,
    /// Each is safe for a terminal.
    pub remarks: Vec<String>,
    /// The marks sheets that have gained something.
    pub marks_sheets: Vec<(PathBuf, Vec<u8>)>,
}

impl TeacherFiles {
    /// Refuses overrides that do not fit the classes, before anything is built.
    pub fn new(
        classes: Vec<ClassFiles>,
        overrides: Overrides,
        earlier: Option<&Earlier>,
    ) -> Result<Self, InputError> {
        let batches: Vec<_> = classes.iter().map(|class| &class.batch).collect();
        let mut known = Vec::new();
        for ClassFiles { batch, everyone, .. } in &classes {
            let max = batch.max_score + batch.rubric.max_points();
            known.push(Known { problem: &batch.problem, max, students: everyone.clone() });
        }
        for problem in regrade::other_problems(&batches, earlier) {
            let students = problem.submissions.iter().map(Student::from).collect();
            known.push(Known { problem: &problem.name, max: problem.max_score, students });
        }
        let kept: Vec<_> = known[classes.len()..].iter().map(|known| known.problem).collect();
        let lateness: Vec<_> = classes.iter().map(|class| &class.late).collect();
        late::Late::refuse_strays(&lateness, &kept, earlier)?;
        overrides.check(&known)?;
        Ok(Self { classes, overrides })
    }

    /// Joins what was just judged, one problem for each class, to what an earlier grading left, and
    /// derives every score that counts from the judged one.
    pub fn apply(
        &self,
        mut gradebook: Gradebook,
        earlier: Option<&Earlier>,
    ) -> Result<FinalGrades, InputError> {
        let mut ledger = earlier.map(|earlier| earlier.ledger.clone()).unwrap_or_default();
        ledger.overrides.clone_from(&self.overrides.outside);
        let (mut remarks, mut marks_sheets) = (Vec::new(), Vec::new());
        for (problem, class) in gradebook.problems.iter_mut().zip(&self.classes) {
            let ledger = ledger.of_problem(&class.batch.problem);
            class.record(problem, earlier, ledger, &mut remarks)?;
            marks_sheets.extend(class.record_marks(problem, &mut remarks)?);
        }
        if let Some(earlier) = earlier {
            let batches: Vec<_> = self.classes.iter().map(|class| &class.batch).collect();
            remarks.extend(regrade::keep_problems(&mut gradebook, &batches, earlier));
        }
        for problem in &mut gradebook.problems {
            let before = earlier.and_then(|earlier| earlier.problem(&problem.name));
            let ledger = ledger.of_problem(&problem.name);
            ledger.drop_those_gone_from(problem);
            remarks.extend(self.make_scores(problem, before, ledger));
        }
        remarks.extend(persons::link(&mut gradebook, &ledger));
        remarks.extend(self.overrides.unused(&gradebook));
        Ok(FinalGrades { gradebook, ledger, remarks, marks_sheets })
    }

    /// Returns what the teacher has still to do.
    fn make_scores(
        &self,
        problem: &mut ProblemGrades,
        before: Option<&ProblemGrades>,
        ledger: &mut ProblemLedger,
    ) -> Vec<String> {
        let mut overrides = self.overrides.on(problem, before, ledger);
        let (mut remarks, mut open) = (Vec::new(), Vec::new());
        for grade in &mut problem.submissions {
            let (delay, by_hand) = (ledger.delay(grade), overrides.remove(&*grade.id));
            for to_do in make_final(grade, delay, by_hand.as_slice()) {
                remarks.extend(self.overrides.remedy(&problem.name, grade, to_do));
                // Each remedy is for a missing score, which an override may have given.
                if grade.score.is_none() {
                    open.push((to_do, Student::from(&*grade).label()));
                }
            }
        }
        for (to_do, remedy) in REMEDIES {
            let students = open.iter().filter(|it| it.0 == to_do).map(|it| &it.1);
            remarks.extend(remark_on(&format!("{}: {remedy}", problem.name), students));
        }
        remarks
    }
}
