//! One student's hand-ins on one assignment: which of them counts, and for how much. Pure.

use super::assignment::{Assignment, Counts, Window};
use super::comments::Comments;
use crate::store::StoredRun;
use crate::{Account, Edition};
use jiff::Timestamp;
use seedjudge_core::model::text::rounded;
use seedjudge_core::model::{Adjustment, Grade, Verdict};
use seedjudge_grades::{Change, Decision, Delay, Override, make_final};
use std::sync::OnceLock;

pub struct Work<'a> {
    pub assignment: &'a Assignment,
    pub student: &'a Account,
    /// The oldest first.
    pub runs: &'a [StoredRun],
    pub decision: &'a Decision,
    pub window: Window,
    /// The assignment's, whether or not this student has them.
    pub(super) all_comments: &'a Comments,
    counting: OnceLock<Option<&'a StoredRun>>,
}

impl<'a> Work<'a> {
    pub fn new(
        assignment: &'a Assignment,
        student: &'a Account,
        runs: &'a [StoredRun],
        decision: &'a Decision,
        all_comments: &'a Comments,
    ) -> Self {
        let (window, counting) = (assignment.window(&student.id, decision), OnceLock::new());
        Self { assignment, student, runs, decision, window, all_comments, counting }
    }

    pub fn delay(&self, run: &StoredRun) -> Option<Delay> {
        self.assignment.delay(self.window, run.at)
    }

    fn penalty(&self, run: &StoredRun) -> f64 {
        self.delay(run).map_or(0.0, |delay| delay.percent)
    }

    /// The best is by the judged score after the penalty. Of equals it is the less late, then the later.
    pub fn counting(&self) -> Option<&'a StoredRun> {
        let merit = |run: &StoredRun| {
            let kept = 100.0 - self.penalty(run);
            run.score.map(|score| (rounded(score * kept, 6), kept))
        };
        *self.counting.get_or_init(|| match self.assignment.counts {
            Counts::Last => self.runs.last(),
            Counts::Best => {
                let runs = self.runs.iter().map(|run| (merit(run), run));
                runs.reduce(|best, next| if next.0 >= best.0 { next } else { best }).map(|it| it.1)
            }
        })
    }

    /// A hand-in that could not be judged, and might be better than the one that counts.
    pub fn doubt(&self, max_score: f64) -> Option<&'a StoredRun> {
        let best = self.counting().filter(|_| self.assignment.counts == Counts::Best)?;
        let to_beat = best.score? * (100.0 - self.penalty(best));
        let mut unjudged = self.runs.iter().filter(|run| run.verdict == Some(Verdict::JudgeError));
        unjudged.find(|run| max_score * (100.0 - self.penalty(run)) > to_beat)
    }

    /// Why the score is shown to the student, but stays out of reports, sheets and the export.
    pub fn hold(&self, edition: &Edition) -> Option<String> {
        if self.decision.set_score.is_some() { None } else { self.doubt_in_words(edition) }
    }

    fn doubt_in_words(&self, edition: &Edition) -> Option<String> {
        let other = self.doubt(edition.heading.max_score)?;
        Some(format!("attempt {} could not be judged, and may be better", self.attempt(other)))
    }

    /// Which of the student's attempts it is, from 1. Its id counts the whole class's.
    pub fn attempt(&self, run: &StoredRun) -> usize {
        self.runs.iter().take_while(|other| other.id != run.id).count() + 1
    }

    pub fn attempts(&self) -> Option<u32> {
        self.assignment.attempts.map(|usual| usual.saturating_add(self.decision.more_attempts))
    }

    pub fn is_closed(&self, now: Timestamp) -> bool {
        self.window.closes.is_some_and(|closes| now >= closes)
    }

    /// Why nothing can be handed in at this moment.
    pub fn obstacle(&self, now: Timestamp) -> Option<String> {
        match (self.window.closes.filter(|_| self.is_closed(now)), self.attempts()) {
            (Some(closes), _) => {
                Some(format!("This assignment closed on {}.", self.assignment.shown(closes, false)))
            }
            (_, Some(most)) if self.runs.len() >= most as usize => {
                Some("You have used all your attempts.".to_owned())
            }
            _ => None,
        }
    }

    /// A grade with no case in it, which is all that a list needs.
    pub fn outline(&self, edition: &Edition, run: Option<&StoredRun>) -> Grade {
        let Account { id, name, .. } = self.student;
        let (verdict, score) = (run.and_then(|it| it.verdict), run.and_then(|it| it.score));
        Grade {
            verdict: verdict.unwrap_or(Verdict::JudgeError),
            score,
            raw_score: score,
            ..Grade::unjudged(id, name, [], edition.heading.max_score)
        }
    }

    /// The judged score of `run`, less its penalty.
    pub fn before_marks(&self, edition: &Edition, run: &StoredRun) -> Option<f64> {
        let mut grade = self.outline(edition, Some(run));
        make_final(&mut grade, self.delay(run), &[]);
        grade.score
    }

    /// Whether the marks were given for the sources of `run`.
    pub fn is_marked(&self, run: &StoredRun) -> bool {
        !run.source.is_empty() && run.source == self.decision.marked
    }

    /// Why there is no score until the teacher has looked at a decision again.
    pub fn question(&self, edition: &Edition) -> Option<String> {
        let marks = self.marks_question(&edition.problem().rubric);
        marks.or_else(|| self.decision.score_question(most_points(edition)))
    }

    /// Gives the grade of `run` the score that counts. Marks go with the work that was marked. An
    /// override goes with the counting hand-in alone, or with none if there is none.
    pub fn final_grade(
        &self,
        edition: &Edition,
        run: Option<&StoredRun>,
        mut grade: Grade,
    ) -> Grade {
        (grade.id, grade.name) = (self.student.id.clone(), self.student.name.clone());
        grade.source_digest = run.map(|run| run.source.clone()).unwrap_or_default();
        let (rubric, counts) = (&edition.problem().rubric, run == self.counting());
        grade.comments = self.line_comments();
        grade.comments.retain(|it| counts || it.source == grade.source_digest);
        let mut overrides = Vec::new();
        if counts || run.is_some_and(|run| self.is_marked(run)) {
            if !rubric.is_empty() {
                grade.max_score += rubric.max_points();
                grade.marks = self.marks_on(rubric, &grade.source_digest);
            }
            let question = self.marks_question(rubric);
            overrides.extend(question.map(|reason| Override::new(Change::Hold, reason)));
        }
        if counts {
            overrides.extend(self.decision.override_on(&grade.source_digest));
        }
        let delay = run.and_then(|run| self.delay(run));
        grade.late = delay.is_some();
        make_final(&mut grade, delay, &overrides);
        if counts && let Some(reason) = self.doubt_in_words(edition) {
            grade.adjustments.push(Adjustment { needs_attention: true, ..Adjustment::new(reason) });
        }
        grade
    }
}

/// The cases' points and the rubric's.
pub fn most_points(edition: &Edition) -> f64 {
    edition.heading.max_score + edition.problem().rubric.max_points()
}
