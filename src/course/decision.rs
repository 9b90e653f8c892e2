//! What a teacher decides about one student's work in a served course, and the score that follows.

use super::ledger::{Lateness, Pins, ProblemLedger};
use super::overrides::{Overrides, SetScore};
use super::{late, marks};
use crate::model::{Extension, Grade, Mark, Marks, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub extension: Option<Extension>,
    pub more_attempts: u32,
    /// By the name of the rubric's item.
    pub marks: BTreeMap<String, f64>,
    pub comment: String,
    /// The hash of the sources that were marked.
    pub marked: String,
    pub set_score: Option<SetScore>,
}

/// How late work came, and the percent that this costs.
#[derive(Clone, Copy)]
pub struct Delay {
    pub seconds: i64,
    pub percent: f64,
}

impl Decision {
    /// A mark that no longer fits its item is no mark.
    pub fn marks_on(&self, rubric: &Marks, source: &str) -> Marks {
        let given =
            |item: &Mark| self.marks.get(&item.name).copied().filter(|&it| it <= item.max_points);
        let items = rubric.items.iter().map(|item| Mark { points: given(item), ..item.clone() });
        let is_marked = !self.marks.is_empty() || !self.comment.is_empty();
        let stale = is_marked && !self.marked.is_empty() && self.marked != source;
        Marks { items: items.collect(), comment: self.comment.clone(), stale }
    }

    /// Takes the steps that [`super::Rules`] takes: marks by hand, then lateness, then the override.
    pub fn settle(
        &self,
        heading: &ProblemGrades,
        rubric: &Marks,
        mut grade: Grade,
        delay: Option<Delay>,
    ) -> Grade {
        let mut ledger = ProblemLedger::default();
        if let Some(Delay { seconds, percent }) = delay {
            ledger.set_late(&grade.id, Some(Lateness::Seconds(seconds)), percent, None);
        }
        if !rubric.is_empty() {
            grade.max_score += rubric.max_points();
            grade.marks = self.marks_on(rubric, &grade.source_digest);
        }
        grade.late = delay.is_some();
        let overrides = self.set_score.as_ref().map(|set| Overrides::of_one(&grade, set));
        let mut problem = ProblemGrades { submissions: vec![grade], ..heading.clone() };
        marks::apply(&mut problem);
        late::apply(&mut problem, &ledger, |_| overrides.is_some());
        overrides.map(|it| it.apply(&mut problem, None, &mut Pins::new()));
        problem.submissions.remove(0)
    }
}
