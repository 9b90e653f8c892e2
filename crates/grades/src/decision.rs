//! What the staff decide about one student's work in a served course.

use super::figure::tidy;
use super::final_score::{Change, Override, fits, share};
use seedjudge_core::model::{Extension, Mark, Marks};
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
    pub line_comments: Vec<PlacedComment>,
}

/// Where one of an assignment's comments stands in a student's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedComment {
    /// The comment's number. Its words and points are the same for all who have it.
    pub comment: i64,
    /// The hash of the sources.
    pub source: String,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In a notebook: the cell, and the line in it.
    pub cell: Option<(usize, usize)>,
    /// That line's text.
    pub code: String,
}

/// A mark whose item has been renamed, removed or given other points since.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StrayMark {
    pub item: String,
    pub points: f64,
    pub out_of: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetScore {
    pub score: f64,
    pub reason: String,
    /// The hash of the sources that counted at the time. Empty when there were none.
    pub source: String,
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
        self.override_on("")?.question(most)
    }

    /// `source` is the hash of the sources that count.
    pub fn override_on(&self, source: &str) -> Option<Override> {
        let set = self.set_score.as_ref()?;
        Some(Override {
            change: Change::Score(set.score),
            reason: set.reason.clone(),
            out_of: self.score_out_of,
            is_stale: set.source != source,
            is_confirmed: true,
        })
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
}
