//! Time on the contest's clock.

use jiff::{SignedDuration, Timestamp};
use std::{fmt, str::FromStr};

/// Milliseconds since the start, shown as `H:MM:SS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Elapsed(u64);

const MINUTE: u64 = 60_000;

impl Elapsed {
    /// A year. The bound keeps every sum of times far from overflow.
    const MOST: u64 = 366 * 24 * 60 * MINUTE;

    pub fn from_millis(millis: u64) -> Option<Self> {
        (millis <= Self::MOST).then_some(Self(millis))
    }

    /// `None` when `moment` is before `start`.
    pub fn between(start: Timestamp, moment: Timestamp) -> Option<Self> {
        u64::try_from(moment.as_millisecond() - start.as_millisecond()).ok().map(Self)
    }

    pub fn after(self, start: Timestamp) -> Timestamp {
        start.checked_add(SignedDuration::from_millis(self.0 as i64)).unwrap_or(Timestamp::MAX)
    }

    pub fn minute(self) -> u64 {
        self.0 / MINUTE
    }

    /// Reads `H:MM:SS` with an optional fraction. Two parts are refused: `5:04` could be hours
    /// and minutes, or what a spreadsheet leaves of minutes and seconds.
    pub fn from_clock(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
        let parts: Vec<u64> = whole.splitn(4, ':').map(digits).collect::<Option<_>>()?;
        let [hours, minutes @ 0..60, seconds @ 0..60] = parts[..] else { return None };
        if fraction.is_empty() || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let millis = digits(&format!("{fraction:0<3.3}"))?;
        Self::from_millis((hours * 60 + minutes) * MINUTE + seconds * 1000 + millis)
    }
}

fn digits(text: &str) -> Option<u64> {
    let number: u32 = text.parse().ok()?;
    text.bytes().all(|byte| byte.is_ascii_digit()).then_some(number.into())
}

/// As people type it: `1:30:00`, `1h 30m`, or `90` for minutes.
impl FromStr for Elapsed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let elapsed = if text.contains(':') {
            Self::from_clock(text)
        } else if let Some(minutes) = digits(text) {
            Self::from_millis(minutes * MINUTE)
        } else {
            let duration = text.parse::<SignedDuration>().ok();
            duration.and_then(|duration| Self::from_millis(duration.as_millis().try_into().ok()?))
        };
        elapsed
            .ok_or_else(|| "write it as H:MM:SS, as `3h 30m`, or in minutes; a year at most".into())
    }
}

/// The alternate form, `{:#}`, adds the milliseconds.
impl fmt::Display for Elapsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / 1000;
        write!(f, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        if f.alternate() { write!(f, ".{:03}", self.0 % 1000) } else { Ok(()) }
    }
}

impl serde::Serialize for Elapsed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_ninety_minutes_is_the_same() {
        for text in ["1:30:00", "01:30:00.0", "1:30:00,000", "90", "90m", "1h 30m", " 1h30m "] {
            assert_eq!(text.parse(), Ok(Elapsed(90 * MINUTE)), "{text}");
        }
    }

    #[test]
    fn a_fraction_never_rounds_up_into_the_next_minute() {
        let elapsed = Elapsed::from_clock("0:59:59.999999999999").unwrap();
        assert_eq!((elapsed.minute(), format!("{elapsed:#}").as_str()), (59, "0:59:59.999"));
    }

    #[test]
    fn doubtful_times_are_refused() {
        let doubtful =
            ["5:04", "05:04.1", "0:60:00", "-0:01:00", "+1:00:00", "1:00:00.", "9999:00:00", "-1h"];
        for text in doubtful {
            assert!(text.parse::<Elapsed>().is_err(), "{text}");
        }
    }
}
