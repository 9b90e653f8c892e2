//! A marker's comment, with the line that it is on.

use super::hint::{LineMark, SourceLine};
use super::line_message::Place;
use seedjudge_core::model::text::{points, visible};
use seedjudge_core::model::{Grade, LineComment, prose};
use seedjudge_core::notebook::path_and_number;
use serde::Serialize;

#[derive(Serialize)]
pub struct CommentView {
    /// Absent for a comment on an earlier version of the work.
    pub place: Option<Place>,
    /// Such as `main.c, line 12`.
    pub heading: String,
    pub line: SourceLine,
    /// With its points, if they count.
    pub text: String,
}

impl CommentView {
    /// Those on this work, and then those on earlier work, each in the order of their lines.
    pub(super) fn all_of(grade: &Grade) -> Vec<Self> {
        let mut comments = Vec::from_iter(&grade.comments);
        comments.sort_by_key(|it| (it.source != grade.source_digest, &it.file, it.line));
        comments.into_iter().map(|comment| Self::new(comment, grade)).collect()
    }

    fn new(comment: &LineComment, grade: &Grade) -> Self {
        let LineComment { file, line, cell, code, .. } = comment;
        let is_current = comment.source == grade.source_digest;
        let (path, number) = path_and_number(file, *line, *cell);
        let mut text = prose::lines(&comment.text);
        let mut heading = format!("{}, line {number}", visible(path));
        if !is_current {
            heading += " of an earlier version of this work";
        } else if let Some((item, change)) = &comment.points {
            text += &format!(" ({} {})", prose::inline(item), signed(*change));
        }
        let place = is_current.then(|| Place::new(file, *line));
        Self { place, heading, line: SourceLine::new(LineMark::Meant, file, &number, code), text }
    }
}

/// `+1` or `-2.5`.
pub fn signed(change: f64) -> String {
    format!("{}{}", if change < 0.0 { '-' } else { '+' }, points(change.abs()))
}
