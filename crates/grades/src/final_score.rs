//! From a judged score to the one that counts, for `grade`, the server and the export alike.

use crate::figure::tidy;
use crate::ledger::Lateness;
use seedjudge_core::model::text::{counted, points};
use seedjudge_core::model::{Adjustment, Grade};

/// Starts the adjustment that lists the rubric's items that have no mark.
pub const NOT_MARKED: &str = "not marked yet: ";

/// How late work came, and the percent that this costs.
#[derive(Clone, Copy)]
pub struct Delay {
    pub lateness: Lateness,
    pub percent: f64,
}

#[derive(Clone)]
pub struct Override {
    pub change: Change,
    pub reason: String,
    /// The points that the problem had when this was written.
    pub out_of: Option<f64>,
    /// It was written for other work.
    pub is_stale: bool,
    /// The teacher named the work, and so has seen what it earns.
    pub is_confirmed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Score(f64),
    Adjust(f64),
    /// No score, until the teacher has dealt with the reason.
    Hold,
}

/// What the teacher has still to do about a score.
#[derive(Clone, Copy, PartialEq)]
pub enum ToDo {
    Mark,
    ConfirmMarks,
    GiveTime,
    ConfirmPoints,
    ConfirmWork,
    ConfirmLowScore,
    SetScore,
}

/// Adds the grade's marks to its judged score, takes the penalty off, and applies the overrides.
pub fn make_final(grade: &mut Grade, delay: Option<Delay>, overrides: &[Override]) -> Vec<ToDo> {
    grade.score = grade.raw_score;
    grade.adjustments.clear();
    let mut to_do = Vec::new();
    if !grade.marks.is_empty() {
        add_marks(grade, &mut to_do);
    }
    if let Some(delay) = delay {
        let is_set = overrides.iter().any(|it| it.sets_score(grade.max_score));
        take_penalty(grade, delay, is_set, &mut to_do);
    }
    for by_hand in overrides {
        by_hand.apply(grade, &mut to_do);
    }
    to_do
}

fn withhold(grade: &mut Grade, reason: String) {
    grade.score = None;
    grade.adjustments.push(Adjustment { needs_attention: true, ..Adjustment::new(reason) });
}

/// Work that is not marked in full has no score, nor has work whose marks were for other work.
fn add_marks(grade: &mut Grade, to_do: &mut Vec<ToDo>) {
    let open = grade.marks.items.iter().filter(|item| item.points.is_none());
    let open: Vec<_> = open.map(|item| item.name.as_str()).collect();
    if !open.is_empty() && grade.score.is_some() {
        grade.adjustments.push(Adjustment::new(format!("{NOT_MARKED}{}", open.join(", "))));
        to_do.push(ToDo::Mark);
    }
    if grade.marks.stale {
        let reason = "the marks by hand, which give no score until they are confirmed";
        grade.adjustments.push(Adjustment { stale: true, ..Adjustment::new(reason.into()) });
        grade.score = None;
        to_do.push(ToDo::ConfirmMarks);
    }
    grade.score = grade.score.zip(grade.marks.points()).map(|(judged, marks)| tidy(judged + marks));
}

fn take_penalty(grade: &mut Grade, delay: Delay, is_set: bool, to_do: &mut Vec<ToDo>) {
    let (what, wanted) = match delay.lateness {
        Lateness::Seconds(seconds) => (format!("late by {}", in_words(seconds)), None),
        Lateness::Marked => ("late".into(), None),
        Lateness::NeedsTime => ("late".into(), Some("by how much")),
        Lateness::NoTime => {
            ("the worksheet has no time for this work".into(), Some("when it came"))
        }
        Lateness::OldTime => {
            ("the work has changed, but not its time".into(), Some("when it came"))
        }
    };
    let cost = match wanted {
        _ if is_set => "no penalty, as the score is set by hand".into(),
        Some(wanted) => {
            to_do.push(ToDo::GiveTime);
            return withhold(grade, format!("{what}: no score until it is known {wanted}"));
        }
        None if delay.percent > 0.0 => format!("-{}%", points(delay.percent)),
        None => "no penalty".into(),
    };
    if delay.percent > 0.0 {
        grade.score = grade.score.map(|score| tidy(score * ((100.0 - delay.percent) / 100.0)));
    }
    grade.adjustments.push(Adjustment::new(format!("{what}: {cost}")));
}

impl Override {
    pub fn new(change: Change, reason: String) -> Self {
        Self { change, reason, out_of: None, is_stale: false, is_confirmed: false }
    }

    pub fn wording(&self) -> String {
        match self.change {
            Change::Score(score) => format!("set to {}: {}", points(score), self.reason),
            Change::Adjust(by) if by < 0.0 => format!("{} taken off: {}", points(-by), self.reason),
            Change::Adjust(by) => format!("{} added: {}", points(by), self.reason),
            Change::Hold => self.reason.clone(),
        }
    }

    /// Why it gives no score on a problem of `most` points, the rubric's included.
    pub fn question(&self, most: f64) -> Option<String> {
        let (verb, given, needed) = match self.change {
            Change::Score(score) => ("set to", score, score),
            Change::Adjust(by) => ("adjusted by", by, 0.0),
            Change::Hold => return None,
        };
        if fits(needed, self.out_of, most) {
            return None;
        }
        let (given, most) = (share(given, self.out_of), points(most));
        Some(format!("the score was {verb} {given}, but the problem now has {most} points"))
    }

    fn sets_score(&self, most: f64) -> bool {
        matches!(self.change, Change::Score(_)) && self.question(most).is_none()
    }

    fn apply(&self, grade: &mut Grade, to_do: &mut Vec<ToDo>) {
        if let Some(question) = self.question(grade.max_score) {
            to_do.push(ToDo::ConfirmPoints);
            return withhold(grade, question);
        }
        let earned = grade.score;
        grade.score = Some(match (self.change, earned) {
            (Change::Hold, _) => return withhold(grade, self.wording()),
            (Change::Score(score), _) => score,
            (Change::Adjust(by), Some(earned)) => tidy(earned + by).min(grade.max_score).max(0.0),
            (Change::Adjust(_), None) => return to_do.push(ToDo::SetScore),
        });
        let stale = self.is_stale;
        grade.adjustments.push(Adjustment { stale, ..Adjustment::new(self.wording()) });
        if stale {
            to_do.push(ToDo::ConfirmWork);
        }
        if let (Change::Score(score), Some(earned)) = (self.change, earned)
            && score < earned
        {
            let reason = format!(
                "the score that is set is below the {} that the work earns",
                points(earned)
            );
            let needs_attention = !self.is_confirmed;
            let warning = Adjustment { reason, stale: false, needs_attention, for_teacher: true };
            grade.adjustments.push(warning);
            if needs_attention && !stale {
                to_do.push(ToDo::ConfirmLowScore);
            }
        }
    }
}

/// 8 of 10 is not 8 of 20, so points fit only the maximum that they were given out of.
pub fn fits(given: f64, out_of: Option<f64>, most: f64) -> bool {
    tidy(given) <= tidy(most) && out_of.is_none_or(|out_of| tidy(out_of) == tidy(most))
}

pub fn share(given: f64, out_of: Option<f64>) -> String {
    out_of.map_or(points(given), |out_of| format!("{} of {}", points(given), points(out_of)))
}

/// `4 min`, `1 day 3 h`. Rounded up, so that it never seems to fall short of a day that counts.
fn in_words(seconds: i64) -> String {
    let minutes = seconds.unsigned_abs().div_ceil(60) as usize;
    let (days, hours, minutes) = (minutes / 1440, minutes / 60 % 24, minutes % 60);
    let parts = [
        (days, counted(days, "day")),
        (hours, format!("{hours} h")),
        (minutes, format!("{minutes} min")),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1)).join(" ")
}
