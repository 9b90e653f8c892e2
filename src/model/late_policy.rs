//! The `[late]` table, and what it makes of the time at which work came. Its doc comments are what
//! an editor shows for the keys.

use super::moment::{self, BadMoment};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp, ZonedDateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const DAY_SECONDS: f64 = 86_400.0;

/// What late work loses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// When the work is due, with its time zone.
    pub due: Option<Due>,
    /// The percent of the score that each day late costs, once it has begun.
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

    pub fn forgives(&self, seconds_late: i64) -> bool {
        seconds_late <= self.grace.map_or(0, |grace| grace.0.as_secs())
    }

    /// The percent that is lost. Days count from the due time, not from the end of the grace.
    pub fn penalty(&self, seconds_late: i64) -> f64 {
        let days =
            if self.forgives(seconds_late) { 0.0 } else { seconds_late as f64 / DAY_SECONDS };
        let per_day = self.per_day.map_or(0.0, |percent| percent.0);
        (days.ceil() * per_day).min(self.max.map_or(100.0, |percent| percent.0))
    }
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
pub struct Length(#[schemars(with = "String")] pub SignedDuration);

impl TryFrom<String> for Length {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let span = text.trim().parse::<Span>();
        let length = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
        length.ok().filter(|length| !length.is_negative()).map(Self).ok_or("not a length of time")
    }
}

impl From<Length> for String {
    fn from(Length(length): Length) -> Self {
        length.to_string()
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
            Ok(Length(more)) => Ok(due.timestamp().saturating_add(more)?),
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

    const HOUR: i64 = 3600;

    #[test]
    fn each_day_that_has_begun_costs_until_the_cap() {
        let policy: LatePolicy = toml::from_str("per_day = 10\ngrace = '15min'\nmax = 25").unwrap();
        let late = [-5, 0, 240, 900, 901, 24 * HOUR, 24 * HOUR + 1, 72 * HOUR];
        assert_eq!(late.map(|it| policy.penalty(it)), [0.0, 0.0, 0.0, 0.0, 10.0, 10.0, 20.0, 25.0]);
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
