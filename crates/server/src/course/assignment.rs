//! One assignment's dates, and what they are for one student.

use crate::ListedProblem;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use schemars::JsonSchema;
use seedjudge_core::model::LatePolicy;
use seedjudge_core::model::moment::last_instant;
use seedjudge_grades::{Decision, Delay, Lateness};
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Assignment {
    pub problem: ListedProblem,
    pub opens: Option<Timestamp>,
    pub due: Option<ZonedDateTime>,
    pub closes: Option<Timestamp>,
    /// The one in which its times are shown.
    pub zone: TimeZone,
    pub attempts: Option<u32>,
    pub counts: Counts,
    pub marks: Marking,
    pub late: LatePolicy,
}

/// Which of a student's hand-ins is graded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    #[default]
    Best,
    Last,
}

/// When students see marks, comments and overrides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Marking {
    #[default]
    Shown,
    /// Until a teacher releases them.
    Held,
}

/// One student's dates, each as the last instant that is in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    pub due: Option<Timestamp>,
    pub closes: Option<Timestamp>,
    pub is_extended: bool,
}

impl Assignment {
    /// Its id, under which its work is stored.
    pub fn name(&self) -> &str {
        &self.problem.key
    }

    pub fn has_opened(&self, now: Timestamp) -> bool {
        self.opens.is_none_or(|opens| opens <= now)
    }

    /// Of an extension in `course.toml` and one in a decision, the later holds.
    pub fn window(&self, id: &str, decision: &Decision) -> Window {
        let Some(usual) = &self.due else {
            return Window { due: None, closes: self.closes.map(last_instant), is_extended: false };
        };
        let granted = decision.extension.as_ref().and_then(|extension| extension.end(usual).ok());
        let due = self.late.due_for(id, usual).max(granted.unwrap_or(Timestamp::MIN));
        let is_extended = due > usual.timestamp();
        let closes =
            self.closes.map(|it| if is_extended { it.max(self.with_grace(due)) } else { it });
        Window { due: Some(last_instant(due)), closes: closes.map(last_instant), is_extended }
    }

    pub fn with_grace(&self, due: Timestamp) -> Timestamp {
        self.late.with_grace(&due.to_zoned_datetime(self.zone.clone()))
    }

    /// Absent for work that came on time.
    pub fn delay(&self, window: Window, at: Timestamp) -> Option<Delay> {
        let due = window.due?;
        let seconds = at.as_second() - due.as_second();
        (seconds > 0).then(|| Delay {
            lateness: Lateness::Seconds(seconds),
            percent: self.late.penalty(&due.to_zoned_datetime(self.zone.clone()), at),
        })
    }

    /// `Mon 8 Feb 2027, 23:59 CET`, with the seconds if `exactly`.
    pub fn shown(&self, moment: Timestamp, exactly: bool) -> String {
        let format = if exactly { "%a %-d %b %Y, %H:%M:%S %Z" } else { "%a %-d %b %Y, %H:%M %Z" };
        moment.to_zoned_datetime(self.zone.clone()).strftime(format).to_string()
    }
}
