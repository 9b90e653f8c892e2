//! What a teacher decides about one student's work in a served course, and the score that follows.

use super::figure::tidy;
use super::ledger::{Lateness, Pins, ProblemLedger};
use super::overrides::{Overrides, SetScore};
use super::{late, marks};
use seedjudge_core::model::text::points;
use seedjudge_core::model::{Adjustment, Extension, Grade, Mark, Marks, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub extension: Option<Extension>,
    pub more_attempts: u32,
    /// By the name of the rubric's item.
    pub marks: BTreeMap<String, f64>,
    /// The points that each of those items had when it was marked.
    pub marks_out_of: BTreeMap<String, f64>,
    pub comment: String,
    /// The hash of the sources that were marked.
    pub marked: String,
    pub set_score: Option<SetScore>,
    /// The points that the problem had when the score was set.
    pub score_out_of: Option<f64>,
}

/// A mark whose item has been renamed, removed or given other points since.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StrayMark {
    pub item: String,
    pub points: f64,
    pub out_of: Option<f64>,
}

/// How late work came, and the percent that this costs.
#[derive(Clone, Copy)]
pub struct Delay {
    pub seconds: i64,
    pub percent: f64,
}

impl Decision {
    pub fn stray_marks(&self, rubric: &Marks) -> Vec<StrayMark> {
        let marks = self.marks.iter().map(|(item, &points)| StrayMark {
            item: item.clone(),
            points,
            out_of: self.marks_out_of.get(item).copied(),
        });
        let has_place = |mark: &StrayMark| {
            let item = rubric.items.iter().find(|item| item.name == mark.item);
            item.is_some_and(|item| fits(mark.points, mark.out_of, item.max_points))
        };
        marks.filter(|mark| !has_place(mark)).collect()
    }

    pub fn set_mark(&mut self, item: &Mark, points: f64) {
        self.marks.insert(item.name.clone(), tidy(points));
        self.marks_out_of.insert(item.name.clone(), item.max_points);
    }

    /// Format 2 did not record what points were given out of. Those that fit are taken to be for
    /// the problem as it is now.
    pub fn assume_out_of(&mut self, rubric: &Marks, most: f64) {
        for item in self.marks_on(rubric, "").items {
            if item.points.is_some() {
                self.marks_out_of.entry(item.name).or_insert(item.max_points);
            }
        }
        if self.set_score.is_some() && self.score_question(most).is_none() {
            self.score_out_of.get_or_insert(most);
        }
    }

    pub fn remove_mark(&mut self, item: &str) {
        self.marks.remove(item);
        self.marks_out_of.remove(item);
    }

    /// Why the marks give no score until the teacher has said what becomes of them.
    pub fn marks_question(&self, rubric: &Marks) -> Option<String> {
        let shown = |it: &StrayMark| format!("{} {}", it.item, share(it.points, it.out_of));
        let stray: Vec<_> = self.stray_marks(rubric).iter().map(shown).collect();
        (!stray.is_empty())
            .then(|| format!("the rubric has changed since this was marked: {}", stray.join(", ")))
    }

    /// The same for the override. `most` is the problem's points, with the rubric's.
    pub fn score_question(&self, most: f64) -> Option<String> {
        let set =
            self.set_score.as_ref().filter(|set| !fits(set.score, self.score_out_of, most))?;
        let (score, most) = (share(set.score, self.score_out_of), points(most));
        Some(format!("the score was set to {score}, but the problem now has {most} points"))
    }

    /// A stray mark is left out.
    pub fn marks_on(&self, rubric: &Marks, source: &str) -> Marks {
        let given = |item: &Mark| {
            let out_of = self.marks_out_of.get(&item.name).copied();
            self.marks.get(&item.name).copied().filter(|&it| fits(it, out_of, item.max_points))
        };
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
        let (marks_question, score_question) =
            (self.marks_question(rubric), self.score_question(grade.max_score));
        if marks_question.is_some() || score_question.is_some() {
            grade.score = None;
        }
        let set_score = self.set_score.as_ref().filter(|_| score_question.is_none());
        let overrides = set_score.map(|set| Overrides::of_one(&grade, set));
        let flag = |reason| Adjustment { needs_attention: true, ..Adjustment::new(reason) };
        grade.adjustments.extend(marks_question.into_iter().chain(score_question).map(flag));
        let mut problem = ProblemGrades { submissions: vec![grade], ..heading.clone() };
        marks::apply(&mut problem);
        late::apply(&mut problem, &ledger, |_| overrides.is_some());
        overrides.map(|it| it.apply(&mut problem, None, &mut Pins::new()));
        problem.submissions.remove(0)
    }
}

/// 8 of 10 is not 8 of 20, so points fit only the maximum that they were given out of.
fn fits(given: f64, out_of: Option<f64>, most: f64) -> bool {
    tidy(given) <= tidy(most) && out_of.is_none_or(|out_of| tidy(out_of) == tidy(most))
}

fn share(given: f64, out_of: Option<f64>) -> String {
    out_of.map_or(points(given), |out_of| format!("{} of {}", points(given), points(out_of)))
}
