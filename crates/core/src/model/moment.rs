//! A date and a time of day, as people and their LMSs write them.

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Disambiguation, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

/// As Moodle and spreadsheets write them. `01/02/2027` is not here, since it is two dates.
const DATES: [&str; 6] = ["%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y", "%d.%m.%Y", "%Y/%m/%d"];
const TIMES: [&str; 4] = ["%I:%M %p", "%I:%M:%S %p", "%H:%M", "%H:%M:%S"];

/// Each is worded to follow what was written.
#[derive(Debug, thiserror::Error)]
pub enum BadMoment {
    #[error("is not a date and a time")]
    Unreadable,
    #[error("has no time of day")]
    NoTime,
    #[error("has no time zone")]
    NoZone,
    #[error("names a time zone that is not known here")]
    UnknownZone,
    #[error("is not one moment: {0}")]
    Ambiguous(#[from] jiff::Error),
}

/// Reads one that says what time zone it is in.
pub fn zoned(text: &str) -> Result<ZonedDateTime, BadMoment> {
    let text = tidied(text);
    let pieces = Pieces::parse(&text).map_err(|_| BadMoment::Unreadable)?;
    let civil = pieces.date().to_datetime(pieces.time().ok_or(BadMoment::NoTime)?);
    let named = pieces.to_time_zone().map_err(|_| BadMoment::UnknownZone)?;
    Ok(match (named, pieces.to_numeric_offset()) {
        (None, None) => return Err(BadMoment::NoZone),
        (None, Some(offset)) => TimeZone::fixed(offset).to_zoned_datetime(civil)?,
        (Some(_), Some(_)) => text.parse()?,
        // On the night that the clocks change, a time can be missing or come twice.
        (Some(zone), None) => {
            zone.into_ambiguous_zoned_datetime(civil).disambiguate(Disambiguation::Reject)?
        }
    })
}

/// Reads one that is in `zone` unless it names another. Of a time that comes twice, it is the first.
pub fn in_zone(text: &str, zone: &TimeZone) -> Result<ZonedDateTime, BadMoment> {
    let civil = match zoned(text) {
        Err(BadMoment::NoZone) => tidied(text).parse()?,
        Err(BadMoment::Unreadable) => match in_local_form(text) {
            Some(civil) => civil,
            None if in_local_form(&format!("{text} 00:00")).is_some() => {
                return Err(BadMoment::NoTime);
            }
            None => return Err(BadMoment::Unreadable),
        },
        other => return other,
    };
    Ok(zone.to_zoned_datetime(civil)?)
}

/// The last instant that meets a deadline: work that is due at 23:59 is in time at 23:59:30.
pub fn last_instant(deadline: Timestamp) -> Timestamp {
    let names_a_minute = deadline.as_second() % 60 == 0 && deadline.subsec_nanosecond() == 0;
    let rest = SignedDuration::from_mins(1) - SignedDuration::from_nanos(1);
    if names_a_minute { deadline.checked_add(rest).unwrap_or(deadline) } else { deadline }
}

/// People put a space before the zone, as our own pages do.
fn tidied(text: &str) -> String {
    text.trim().replace(" +", "+").replace(" -", "-").replace(" [", "[").replace(" UTC", "Z")
}

fn in_local_form(text: &str) -> Option<DateTime> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    let words: Vec<_> = words.filter(|word| !word.is_empty() && !word.ends_with("day")).collect();
    let mut formats = DATES.iter().flat_map(|date| TIMES.map(|time| format!("{date} {time}")));
    let civil = formats.find_map(|format| DateTime::strptime(format, words.join(" ")).ok());
    // `25` for a year would make every hand-in early.
    civil.filter(|civil| civil.year() >= 1000)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn read(text: &str) -> Result<String, String> {
        let moment = in_zone(text, &TimeZone::fixed(jiff::tz::offset(1)));
        moment.map(|it| it.timestamp().to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn every_way_of_writing_gives_the_same_moment() {
        let written = [
            "2025-03-03 14:04",
            "2025-03-03T13:04:00Z",
            "2025-03-03 13:04:00 UTC",
            "2025-03-03 05:04:00 -0800",
            "Monday, 3 March 2025, 2:04 PM",
            "Monday, March 3, 2025, 2:04\u{202f}pm",
            "3 March 2025, 14:04",
            "3 Mar 2025 14:04:00",
            "03.03.2025 14:04",
            "2025/03/03 14:04",
        ];
        for text in written {
            assert_eq!(read(text).as_deref(), Ok("2025-03-03T13:04:00Z"), "{text}");
        }
    }

    #[test]
    fn what_could_be_several_moments_is_refused() {
        assert_eq!(read("01/02/2025 10:00").unwrap_err(), "is not a date and a time");
        assert_eq!(read("2025-03-03").unwrap_err(), "has no time of day");
        assert_eq!(read("3 March 2025").unwrap_err(), "has no time of day");
    }

    proptest! {
        #![proptest_config(test_support::seeded())]

        #[test]
        fn no_text_without_a_year_is_a_moment(text in "(3|31|March|Monday|,| |:|04|PM|-|\\+|Z|é){0,9}") {
            prop_assume!(!text.as_bytes().windows(4).any(|it| it.iter().all(u8::is_ascii_digit)));
            prop_assert!(read(&text).is_err());
        }
    }
}
