//! From judged grades to the scores that count: marks by hand, then lateness, then overrides.

use super::class_rules::{Applied, ClassRules};
use super::ledger::{Earlier, Ledger};
use super::overrides::{Known, Overrides};
use super::student::Student;
use super::{late, marks, persons, regrade};
use seedjudge_core::model::{Gradebook, InputError};

/// The teacher's own files and settings for one grading.
pub struct Rules {
    pub classes: Vec<ClassRules>,
    overrides: Overrides,
}

/// The gradebook as it now stands.
pub struct Settled {
    pub gradebook: Gradebook,
    pub ledger: Ledger,
    pub outcome: Applied,
}

impl Rules {
    /// Refuses overrides that do not fit the classes, before anything is built.
    pub fn new(
        classes: Vec<ClassRules>,
        overrides: Overrides,
        earlier: Option<&Earlier>,
    ) -> Result<Self, InputError> {
        let batches: Vec<_> = classes.iter().map(|class| &class.batch).collect();
        let mut known = Vec::new();
        for ClassRules { batch, everyone, .. } in &classes {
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
    pub fn settle(
        &self,
        mut gradebook: Gradebook,
        earlier: Option<&Earlier>,
    ) -> Result<Settled, InputError> {
        let mut ledger = earlier.map(|earlier| earlier.ledger.clone()).unwrap_or_default();
        ledger.overrides.clone_from(&self.overrides.outside);
        let mut outcome = Applied::default();
        for (problem, class) in gradebook.problems.iter_mut().zip(&self.classes) {
            class.record(
                problem,
                earlier,
                ledger.of_problem(&class.batch.problem),
                &mut outcome,
            )?;
        }
        let remarks = &mut outcome.remarks;
        if let Some(earlier) = earlier {
            let batches: Vec<_> = self.classes.iter().map(|class| &class.batch).collect();
            remarks.extend(regrade::keep_problems(&mut gradebook, &batches, earlier));
        }
        for problem in &mut gradebook.problems {
            let name = problem.name.clone();
            let (before, ledger) =
                (earlier.and_then(|it| it.problem(&name)), ledger.of_problem(&name));
            ledger.drop_those_gone_from(problem);
            for grade in &mut problem.submissions {
                grade.score = grade.raw_score;
                grade.adjustments.clear();
            }
            remarks.extend(marks::apply(problem));
            remarks.extend(late::apply(problem, ledger, |id| self.overrides.sets_score(&name, id)));
            remarks.extend(self.overrides.apply(problem, before, &mut ledger.pins));
        }
        remarks.extend(persons::link(&mut gradebook, &ledger));
        remarks.extend(self.overrides.unused(&gradebook));
        Ok(Settled { gradebook, ledger, outcome })
    }
}
