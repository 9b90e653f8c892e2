//! From judged grades to the scores that count.

use super::batch::Batch;
use super::late::{self, Late};
use super::ledger::{Earlier, Ledger};
use super::overrides::{Known, Overrides};
use super::regrade;
use super::roster::Roster;
use super::student::Student;
use crate::model::{Gradebook, InputError, ProblemGrades};

/// The teacher's own files and settings for one grading.
pub struct Rules {
    pub roster: Option<Roster>,
    pub late: Option<Late>,
    pub overrides: Overrides,
}

/// The gradebook as it now stands.
pub struct Settled {
    pub gradebook: Gradebook,
    pub ledger: Ledger,
    /// What the teacher should know, each safe for a terminal.
    pub remarks: Vec<String>,
}

impl Rules {
    /// Refuses what does not fit the class, before anything is built.
    pub fn check(&self, batches: &[Batch], earlier: Option<&Earlier>) -> Result<(), InputError> {
        let mut classes = Vec::new();
        for batch in batches {
            let mut students = self.with_absent(regrade::students_with(batch, earlier))?;
            if let Some(late) = &self.late {
                late.listed(&students)?;
            }
            match (&self.late, earlier) {
                (Some(late), Some(earlier)) => {
                    late.refuse_missing_ground(batch, &earlier.ledger)?
                }
                (None, Some(earlier)) => late::refuse_silent_pardon(batch, &earlier.ledger)?,
                (_, None) => {}
            }
            if self.roster.is_none() {
                students.extend(regrade::absences(batch, earlier).map(Student::from));
            }
            classes.push(Known { problem: &batch.problem, max: batch.max_score, students });
        }
        for problem in regrade::other_problems(batches, earlier) {
            let students = problem.submissions.iter().map(Student::from).collect();
            classes.push(Known { problem: &problem.name, max: problem.max_score, students });
        }
        self.overrides.check(&classes)
    }

    /// Joins what was just judged, one problem for each batch, to what an earlier grading left, and
    /// derives every score that counts from the judged one.
    pub fn settle(
        &self,
        mut gradebook: Gradebook,
        batches: &[Batch],
        earlier: Option<&Earlier>,
    ) -> Result<Settled, InputError> {
        let mut ledger = earlier.map(|earlier| earlier.ledger.clone()).unwrap_or_default();
        ledger.overrides.clone_from(&self.overrides.outside);
        let mut remarks = Vec::new();
        for (problem, batch) in gradebook.problems.iter_mut().zip(batches) {
            let noted = ledger.of_problem(&batch.problem);
            noted.digest.clone_from(&batch.digest);
            let students = regrade::students_with(batch, earlier);
            if let Some(late) = &self.late {
                let everyone = self.with_absent(students.clone())?;
                remarks.extend(late.record(problem, &everyone, noted)?);
            }
            remarks.extend(
                earlier.and_then(|earlier| regrade::keep_students(problem, batch, earlier)),
            );
            if let Some(roster) = &self.roster {
                remarks.extend(roster.apply(problem, batch, &students)?);
            }
            problem.submissions.sort_by(|a, b| a.id.cmp(&b.id));
        }
        if let Some(earlier) = earlier {
            remarks.extend(regrade::keep_problems(&mut gradebook, batches, earlier));
        }
        for problem in &mut gradebook.problems {
            let before = earlier.and_then(|earlier| earlier.problem(&problem.name));
            let noted = ledger.of_problem(&problem.name);
            forget_adjustments(problem);
            late::apply(problem, &mut noted.penalties);
            remarks.extend(self.overrides.apply(problem, before, &mut noted.pins));
        }
        remarks.extend(self.overrides.unused(&gradebook));
        Ok(Settled { gradebook, ledger, remarks })
    }

    fn with_absent(&self, mut students: Vec<Student>) -> Result<Vec<Student>, InputError> {
        if let Some(roster) = &self.roster {
            students.extend(roster.call(&students)?.absent.into_iter().map(|(student, _)| student));
        }
        Ok(students)
    }
}

fn forget_adjustments(problem: &mut ProblemGrades) {
    for grade in &mut problem.submissions {
        grade.score = grade.raw_score;
        grade.adjustments.clear();
    }
}
