//! The `[late]` table, and what it makes of the time at which work came. Its doc comments are what
//! an editor shows for the keys.

use super::moment::{self, BadMoment};
use jiff::tz::TimeZone;
use jiff::{Span, SpanFieldwise, SpanRelativeTo, Timestamp, Unit, ZonedDateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What late work loses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// When the work is due, with its time zone.
    pub due: Option<Due>,
    /// The percent of the score that each calendar day late costs, once it has begun.
    pub per_day: Option<Percent>,
    /// Work that is no later than this loses nothing.
    pub grace: Option<Length>,
    /// The most percent that is taken off: 100 when absent.
    pub max: Option<Percent>,
    /// For a student's id, more time or a later due time.
    pub extensions: Option<BTreeMap<String, Extension>>,
}

impl LatePolicy {
    /// When a student's work is due, where everyone else's is due at `due`.
    pub fn due_for(&self, id: &str, due: &ZonedDateTime) -> Timestamp {
        let extension = self.extensions.as_ref().and_then(|extensions| extensions.get(id));
        let extended = extension.and_then(|extension| extension.end(due).ok());
        due.timestamp().max(extended.unwrap_or(Timestamp::MIN))
    }

    /// When the grace ends, for work that is due at `due`.
    pub fn with_grace(&self, due: &ZonedDateTime) -> Timestamp {
        self.grace.map_or(due.timestamp(), |grace| grace.after(due))
    }

    pub fn forgives(&self, due: &ZonedDateTime, handed_in: Timestamp) -> bool {
        handed_in.as_second() <= self.with_grace(due).as_second()
    }

    /// The percent that is lost, where `due` is the last instant that is in time. Days count from
    /// then, not from the end of the grace.
    pub fn penalty(&self, due: &ZonedDateTime, handed_in: Timestamp) -> f64 {
        if self.forgives(due, handed_in) { 0.0 } else { self.cost_of(days_begun(due, handed_in)) }
    }

    /// Whether the price depends on how late the work is.
    pub fn goes_by_the_clock(&self) -> bool {
        self.cost_of(1) > 0.0
    }

    fn cost_of(&self, days: i64) -> f64 {
        let per_day = self.per_day.map_or(0.0, |percent| percent.0);
        (days as f64 * per_day).min(self.max.map_or(100.0, |percent| percent.0))
    }
}

/// On the calendar of `due`, where a day has 23 or 25 hours when the clocks change.
fn days_begun(due: &ZonedDateTime, handed_in: Timestamp) -> i64 {
    let date = handed_in.to_zoned_datetime(due.time_zone().clone()).date();
    let days = date.duration_since(due.date()).as_hours() / 24;
    let due_that_day = Span::new().try_days(days).and_then(|days| due.checked_add(days));
    let has_passed = |it: ZonedDateTime| handed_in.as_second() > it.timestamp().as_second();
    days + i64::from(due_that_day.is_ok_and(has_passed))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(title = "a date, a time and a time zone")]
#[schemars(extend("x-hint" = "for example {key} = \"2027-02-08 23:59[Europe/Berlin]\" or \"2027-02-08 23:59+01:00\""))]
pub struct Due(#[schemars(with = "String")] pub ZonedDateTime);

impl TryFrom<String> for Due {
    type Error = BadMoment;

    fn try_from(text: String) -> Result<Self, BadMoment> {
        moment::zoned(&text).map(Self)
    }
}

impl From<Due> for String {
    fn from(Due(moment): Due) -> Self {
        moment.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(title = "a number from 0 to 100", extend("x-hint" = "for example {key} = 10"))]
pub struct Percent(pub f64);

impl TryFrom<f64> for Percent {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if (0.0..=100.0).contains(&number) { Ok(Self(number)) } else { Err("out of range") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(title = "a length of time")]
#[schemars(extend("x-hint" = "give a number and its unit: {key} = \"15min\", \"2h\" or \"1d\""))]
pub struct Length(#[schemars(with = "String")] SpanFieldwise);

impl Length {
    /// `7d` keeps the time of day when the clocks change, and `168h` does not.
    fn after(self, start: &ZonedDateTime) -> Timestamp {
        start.checked_add(self.0.0).map_or(Timestamp::MAX, |end| end.timestamp())
    }

    /// With days of 24 hours. Absent for months and years, which have no one length.
    pub fn minutes(self) -> Option<f64> {
        self.0.0.total((Unit::Minute, SpanRelativeTo::days_are_24_hours())).ok()
    }
}

impl TryFrom<String> for Length {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let length = text.trim().parse::<Span>().map(|span| Self(span.fieldwise()));
        length.ok().filter(|length| length.minutes() >= Some(0.0)).ok_or("not a length of time")
    }
}

impl From<Length> for String {
    fn from(Length(length): Length) -> Self {
        length.0.to_string()
    }
}

// Kept as it was written, since a time without a zone is in that of the due time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(title = "a length of time, or a date and a time")]
#[schemars(extend("x-hint" = "for example {key} = \"2d\" or {key} = \"2027-02-11 12:00\""))]
pub struct Extension(String);

impl Extension {
    pub fn end(&self, due: &ZonedDateTime) -> Result<Timestamp, BadMoment> {
        match Length::try_from(self.0.clone()) {
            Ok(more) => Ok(more.after(due)),
            Err(_) => Ok(moment::in_zone(&self.0, due.time_zone())?.timestamp()),
        }
    }
}

impl std::fmt::Display for Extension {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl TryFrom<String> for Extension {
    type Error = BadMoment;

    fn try_from(text: String) -> Result<Self, BadMoment> {
        let extension = Self(text);
        extension.end(&Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::UTC))?;
        Ok(extension)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The percent that `ada` loses at each of these times, which are in the zone of `due`.
    fn penalties<const N: usize>(due: &str, more: &str, times: [&str; N]) -> [f64; N] {
        let policy: LatePolicy = toml::from_str(&format!("per_day = 10\n{more}")).unwrap();
        let policy: LatePolicy =
            serde_json::from_str(&serde_json::to_string(&policy).unwrap()).unwrap();
        let due = moment::zoned(due).unwrap();
        let (own, zone) = (moment::last_instant(policy.due_for("ada", &due)), due.time_zone());
        let at = |time| moment::in_zone(time, zone).unwrap().timestamp();
        times.map(|time| policy.penalty(&own.to_zoned_datetime(zone.clone()), at(time)))
    }

    #[test]
    fn each_day_that_has_begun_costs_until_the_cap() {
        let times = [
            "2027-02-07 12:00",
            "2027-02-09 00:14:59",
            "2027-02-09 00:15",
            "2027-02-09 23:59:59",
            "2027-02-10 00:00",
            "2027-02-12 00:00",
        ];
        let lost = penalties("2027-02-08 23:59+01:00", "grace = '15min'\nmax = 25", times);
        assert_eq!(lost, [0.0, 0.0, 10.0, 10.0, 20.0, 25.0]);
    }

    #[test]
    fn the_named_minute_is_in_time_and_a_named_second_is_exact() {
        let times = ["2027-02-08 18:00:30", "2027-02-08 18:00:59.9", "2027-02-08 18:01"];
        assert_eq!(penalties("2027-02-08 18:00Z", "", times), [0.0, 0.0, 10.0]);
        assert_eq!(penalties("2027-02-08 18:00:30Z", "", times), [0.0, 10.0, 10.0]);
        let extension = "extensions.ada = '2027-02-08 18:00'";
        assert_eq!(penalties("2027-02-01 12:00Z", extension, times), [0.0, 0.0, 10.0]);
    }

    #[test]
    fn days_keep_their_time_of_day_when_the_clocks_change() {
        for (due, next_day) in [("2026-10-24", "2026-10-25"), ("2027-03-27", "2027-03-28")] {
            let due = format!("{due} 18:00[Europe/Berlin]");
            let times = ["17:30", "18:00", "18:01"].map(|time| format!("{next_day} {time}"));
            let lost = |more| penalties(&due, more, times.each_ref().map(String::as_str));
            assert_eq!(lost(""), [10.0, 10.0, 20.0], "{due}");
            assert_eq!(lost("extensions.ada = '1d'"), [0.0, 0.0, 10.0], "{due}");
            assert_eq!(lost("grace = '1d'"), [0.0, 0.0, 20.0], "{due}");
        }
        let (due, times) = ("2026-10-21 18:00[Europe/Berlin]", ["2026-10-28 17:30"]);
        assert_eq!(penalties(due, "extensions.ada = '1 week'", times), [0.0]);
        assert_eq!(penalties(due, "extensions.ada = '168h'", times), [10.0]);
    }

    #[test]
    fn an_extension_is_more_time_or_a_later_time_and_survives_being_stored() {
        let table = "due = '2027-02-08 23:59+01:00'\ngrace = '1d'\n\
                     extensions = { ada = '2 days', bo = '2027-02-09 12:00', cy = '2027-01-01 00:00' }";
        let policy: LatePolicy = toml::from_str(table).unwrap();
        let stored = serde_json::to_string(&policy).unwrap();
        assert_eq!(serde_json::from_str::<LatePolicy>(&stored).unwrap(), policy);
        let due = |id| policy.due_for(id, &policy.due.as_ref().unwrap().0).to_string();
        assert_eq!(
            ["ada", "bo", "cy", "di"].map(due),
            ["10T22:59", "09T11:00", "08T22:59", "08T22:59"].map(|it| format!("2027-02-{it}:00Z"))
        );
    }
}
