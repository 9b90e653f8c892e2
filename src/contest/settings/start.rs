//! A contest's start, which must say what time zone it is in.

use jiff::fmt::temporal::Pieces;
use jiff::tz::{Disambiguation, TimeZone};
use jiff::{Timestamp, ZonedDateTime};

pub const HINT: &str =
    "write start = \"2026-05-16 12:30+08:00\" or start = \"2026-05-16 12:30[Asia/Taipei]\"";

/// The error follows the setting's name.
pub fn parse(text: &str) -> Result<(Timestamp, TimeZone), String> {
    // People put a space before the zone, as our own pages do.
    let text = text.trim().replace(" +", "+").replace(" -", "-").replace(" [", "[");
    let pieces = Pieces::parse(&text).map_err(|_| "is not a date and a time")?;
    let civil = pieces.date().to_datetime(pieces.time().ok_or("has no time of day")?);
    let named = pieces.to_time_zone().map_err(|_| "names a time zone that is not known here")?;
    let zoned: Result<ZonedDateTime, _> = match (named, pieces.to_numeric_offset()) {
        (None, None) => return Err("has no time zone".into()),
        (None, Some(offset)) => TimeZone::fixed(offset).to_zoned_datetime(civil),
        (Some(_), Some(_)) => text.parse(),
        // On the night that the clocks change, a time can be missing or come twice.
        (Some(zone), None) => {
            zone.into_ambiguous_zoned_datetime(civil).disambiguate(Disambiguation::Reject)
        }
    };
    let zoned = zoned.map_err(|error| format!("is not one moment: {error}"))?;
    Ok((zoned.timestamp(), zoned.time_zone().clone()))
}
