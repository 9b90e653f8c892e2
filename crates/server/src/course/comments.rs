//! The comments on one student's lines, and what their points do to the marks. Pure.

use super::work::Work;
use crate::store::{Comment, CommentPoints};
use seedjudge_core::model::text::{points, shortened};
use seedjudge_core::model::{LineComment, Marks};
use seedjudge_grades::{PlacedComment, tidy};
use std::collections::BTreeMap;

/// One assignment's, by number.
pub type Comments = BTreeMap<i64, Comment>;

impl CommentPoints {
    /// False once its item has been renamed, removed or given other points.
    pub fn fits(&self, rubric: &Marks) -> bool {
        let item = rubric.items.iter().find(|item| item.name == self.item);
        item.is_some_and(|item| tidy(item.max_points) == tidy(self.out_of))
    }
}

impl<'a> Work<'a> {
    /// On any of the student's hand-ins.
    pub fn comments(&self) -> impl Iterator<Item = (&'a PlacedComment, &'a Comment)> {
        let (placed, all) = (self.decision.line_comments.iter(), self.all_comments);
        placed.filter_map(|placed| Some((placed, all.get(&placed.comment)?)))
    }

    fn comments_on(&self, source: &str) -> impl Iterator<Item = &'a Comment> {
        self.comments().filter(move |(placed, _)| placed.source == source).map(|it| it.1)
    }

    /// What the comments on these sources add to one item.
    pub fn comment_points(&self, source: &str, item: &str) -> f64 {
        let all = self.comments_on(source).filter_map(|comment| comment.points.as_ref());
        tidy(all.filter(|it| it.item == item).fold(0.0, |sum, it| sum + it.change))
    }

    /// The marks as they count: with the points of the comments on these sources.
    pub fn marks_on(&self, rubric: &Marks, source: &str) -> Marks {
        let mut marks = self.decision.marks_on(rubric, source);
        for item in &mut marks.items {
            let change = self.comment_points(source, &item.name);
            item.points = item.points.map(|given| tidy(given + change).clamp(0.0, item.max_points));
        }
        marks
    }

    /// Why the marks give no score until the teacher has said what becomes of them.
    pub fn marks_question(&self, rubric: &Marks) -> Option<String> {
        let stray = |comment: &Comment| {
            let it = comment.points.as_ref().filter(|it| !it.fits(rubric))?;
            let (text, most) = (shortened(&comment.text, 40), points(it.out_of));
            Some(format!(
                "the rubric has changed since the comment \"{text}\" got its points for {} ({most})",
                it.item
            ))
        };
        let counting = self.counting().map_or("", |run| &run.source);
        let of_comments = || self.comments_on(counting).find_map(stray);
        self.decision.marks_question(rubric).or_else(of_comments)
    }

    pub fn line_comments(&self) -> Vec<LineComment> {
        let whole = |(placed, comment): (&PlacedComment, &Comment)| {
            let PlacedComment { source, file, line, cell, code, .. } = placed.clone();
            let points = comment.points.clone().map(|it| (it.item, it.change));
            LineComment { source, file, line, cell, code, text: comment.text.clone(), points }
        };
        self.comments().map(whole).collect()
    }
}
