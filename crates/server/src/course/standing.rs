//! The score of one student on one assignment, as tables and the LMS get it, or why there is none.

use super::work::Work;
use crate::Edition;
use seedjudge_core::model::Verdict;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Score {
        points: f64,
        /// The teacher should look at it: an override was for other work, say.
        is_flagged: bool,
    },
    NotHandedIn,
    NoScore(NoScore),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoScore {
    BeingJudged,
    TestsChanged,
    NotJudged,
    PointsChanged,
    MarkedOtherWork,
    Unmarked,
}

impl NoScore {
    /// The judged score is known, and only what the staff add to it is not.
    pub fn waits_for_marks(self) -> bool {
        matches!(self, Self::PointsChanged | Self::MarkedOtherWork | Self::Unmarked)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::BeingJudged => "being judged",
            Self::TestsChanged => "needs a regrade",
            Self::NotJudged => "could not be judged",
            Self::PointsChanged => "points changed",
            Self::MarkedOtherWork => "marks are for other work",
            Self::Unmarked => "not marked",
        }
    }
}

impl Work<'_> {
    pub fn standing(&self, edition: &Edition) -> Standing {
        let run = self.counting();
        if self.question(edition).is_some() {
            return Standing::NoScore(NoScore::PointsChanged);
        }
        if self.decision.set_score.is_none() {
            if run.is_none() {
                return Standing::NotHandedIn;
            }
            if let Some(why) = self.unsettled(edition) {
                return Standing::NoScore(why);
            }
        }
        let grade = self.final_grade(edition, run, self.outline(edition, run));
        let is_flagged = grade.adjustments.iter().any(|it| it.stale || it.needs_attention);
        match grade.score {
            Some(points) => Standing::Score { points, is_flagged },
            None if grade.raw_score.is_none() => Standing::NoScore(NoScore::NotJudged),
            None if grade.marks.stale => Standing::NoScore(NoScore::MarkedOtherWork),
            None => Standing::NoScore(NoScore::Unmarked),
        }
    }

    /// Why it is not known which hand-in counts, or for how much.
    fn unsettled(&self, edition: &Edition) -> Option<NoScore> {
        if self.runs.iter().any(|run| run.waiting) {
            Some(NoScore::BeingJudged)
        } else if self.runs.iter().any(|run| run.is_older_than(&edition.id)) {
            Some(NoScore::TestsChanged)
        } else {
            self.hold(edition).map(|_| NoScore::NotJudged)
        }
    }

    /// Whether there is work to read, whose rubric still lacks a mark for it.
    pub fn needs_marks(&self, edition: &Edition) -> bool {
        let rubric = &edition.problem().rubric;
        let is_judged = |verdict| verdict != Verdict::JudgeError;
        let Some(run) = self.counting().filter(|run| run.verdict.is_some_and(is_judged)) else {
            return false;
        };
        let marks = self.decision.marks_on(rubric, &run.source);
        let is_open = marks.stale || marks.points().is_none();
        is_open && !rubric.is_empty() && self.decision.set_score.is_none()
    }
}
