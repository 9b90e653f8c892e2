use super::*;
use proptest::prelude::*;
use test_support::seeded;

const GOOD: &str = "title = 'Cup'
start = 2026-05-16T12:30:00+08:00
duration = '4h'
freeze = '3:00:00'
[problems]
b = 'two'
A = 'one'
[teams]
ada = 'The Adders'
";

fn changed(old: &str, new: &str) -> Result<Contest, InputError> {
    file::parse("cup/contest.toml".as_ref(), &GOOD.replacen(old, new, 1))
}

#[test]
fn every_spelling_of_the_start_is_the_same_moment() {
    let spellings = [
        "2026-05-16T04:30:00Z",
        "2026-05-16 12:30:00+08:00",
        "'2026-05-16 12:30 +08:00'",
        "'2026-05-15 23:30 -05:00'",
        "'2026-05-16 04:30[UTC]'",
    ];
    for start in spellings {
        let contest = changed("2026-05-16T12:30:00+08:00", start).unwrap();
        assert_eq!(contest.schedule.end().to_string(), "2026-05-16T08:30:00Z", "{start}");
        assert_eq!((contest.letters(), contest.penalty), (vec!["A".into(), "B".into()], 20));
    }
}

#[test]
fn lengths_and_minutes_are_read_with_or_without_quotes() {
    let contest = changed("freeze = '3:00:00'", "freeze = 03:00:00\npenalty = '10'").unwrap();
    assert_eq!((contest.schedule.freeze, contest.penalty), ("3h".parse().ok(), 10));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("'Cup'", "' '", ":1: `title` is empty"),
        ("+08:00", "", ":2: `start` has no time zone"),
        ("'4h'", "4", ":3: `duration` takes a length of time, not 4"),
        ("'4h'", "'4'", ":3: `duration` takes a length of time, not '4'"),
        ("'4h'", "'0h'", ":3: `duration` is zero"),
        ("'3:00:00'", "'4h'", ":4: `freeze` is not before the end"),
        ("freeze = '3:00:00'", "penalty = -5", ":4: `penalty` takes a number of minutes, not -5"),
        ("freeze", "frieze", ":4: there is no setting `frieze`"),
        ("duration = '4h'", "", ":1: this file has no `duration`"),
        ("A =", "B =", ":6: problem B is listed twice"),
        ("A =", "'A/..' =", ":7: a problem's letter is"),
        ("ada =", "Judge =", ":9: `judge` is the judge's"),
        ("ada = 'The Adders'", "", ": there are no teams"),
    ];
    for (old, new, message) in mistakes {
        let error = changed(old, new).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cup/contest.toml{message}")), "{error}");
    }
    assert_eq!(changed("freeze", "frieze").unwrap_err().hint(), Some("the closest is `freeze`"));
}

#[test]
fn an_unknown_team_is_met_with_the_closest_id() {
    let contest = changed("ada =", "bo = 'Bo'\nada =").unwrap();
    assert_eq!(contest.team(" ADA ").unwrap().name, "The Adders");
    assert_eq!(contest.team("the adders").unwrap_err().hint(), Some("the closest id is `ada`"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_makes_sense(
        at in 0..GOOD.len(),
        length in 0..6usize,
        noise in "[-+0-9:TZhm'\\[\\]=\n .王]{0,6}",
    ) {
        let text = format!("{}{noise}{}", &GOOD[..at], GOOD.get(at + length..).unwrap_or(""));
        if let Ok(Contest { schedule, teams, .. }) = file::parse("contest.toml".as_ref(), &text) {
            prop_assert!(schedule.freeze < Some(schedule.duration) && !teams.is_empty());
        }
    }
}
