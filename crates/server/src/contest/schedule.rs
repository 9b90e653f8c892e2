//! When a contest starts, freezes and ends.

use super::Elapsed;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Schedule {
    pub start: Timestamp,
    /// The one in which times are shown.
    pub zone: TimeZone,
    pub duration: Elapsed,
    pub freeze: Option<Elapsed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Before,
    Running,
    /// Still running, past the freeze.
    Frozen,
    Over,
}

impl Schedule {
    pub fn end(&self) -> Timestamp {
        self.duration.after(self.start)
    }

    /// The time of a run made at `moment`, or `None` when that is outside the contest.
    pub fn elapsed(&self, moment: Timestamp) -> Option<Elapsed> {
        Elapsed::between(self.start, moment).filter(|&elapsed| elapsed < self.duration)
    }

    pub fn phase(&self, now: Timestamp) -> Phase {
        match Elapsed::between(self.start, now) {
            None => Phase::Before,
            Some(elapsed) if elapsed >= self.duration => Phase::Over,
            Some(elapsed) if self.freeze.is_some_and(|freeze| elapsed >= freeze) => Phase::Frozen,
            Some(_) => Phase::Running,
        }
    }

    pub fn next_phase_at(&self, now: Timestamp) -> Option<Timestamp> {
        let changes = [Some(Elapsed::default()), self.freeze, Some(self.duration)];
        changes.into_iter().flatten().map(|at| at.after(self.start)).find(|&at| at > now)
    }

    /// The freeze that is in force. An unfreezing from before the end belongs to an earlier
    /// schedule, such as a rehearsal's, and must not open this one's last hour.
    pub fn freeze_given(&self, unfrozen_at: Option<Timestamp>) -> Option<Elapsed> {
        if self.thaw_given(unfrozen_at).is_some() { None } else { self.freeze }
    }

    /// When the freeze began and when it was lifted, if it has been.
    pub fn thaw_given(&self, unfrozen_at: Option<Timestamp>) -> Option<(Elapsed, Timestamp)> {
        self.freeze.zip(unfrozen_at.filter(|&at| at >= self.end()))
    }

    pub fn shown(&self, moment: Timestamp) -> String {
        moment.to_zoned_datetime(self.zone.clone()).strftime("%Y-%m-%d %H:%M %:z").to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Timestamp {
        text.parse::<Elapsed>().unwrap().after(Timestamp::UNIX_EPOCH)
    }

    fn schedule() -> Schedule {
        let (duration, freeze) = ("4h".parse().unwrap(), "3h".parse().ok());
        Schedule { start: Timestamp::UNIX_EPOCH, zone: TimeZone::UTC, duration, freeze }
    }

    #[test]
    fn each_phase_begins_at_its_first_millisecond() {
        let phases = ["0:00:00", "2:59:59.999", "3:00:00", "3:59:59.999", "4:00:00"]
            .map(|time| schedule().phase(at(time)));
        use Phase::*;
        assert_eq!(phases, [Running, Running, Frozen, Frozen, Over]);
        assert_eq!(schedule().phase(Timestamp::from_millisecond(-1).unwrap()), Before);
        assert_eq!(schedule().elapsed(at("4h")), None);
        assert_eq!(schedule().next_phase_at(at("3h")), Some(at("4h")));
    }

    #[test]
    fn unfreezing_a_rehearsal_does_not_unfreeze_the_contest() {
        assert!(schedule().freeze_given(Some(at("1h"))).is_some());
        assert!(schedule().freeze_given(Some(at("4h"))).is_none());
    }
}
