use super::Course;
use super::assignment::Assignment;
use super::work::Work;
use crate::Settings;
use crate::store::{Depth, StoredRun};
use crate::{Account, Role};
use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use seedjudge_core::model::moment::last_instant;
use seedjudge_core::model::{Language, Verdict};
use seedjudge_grades::Decision;
use std::collections::BTreeSet;

const DUE: &str = "due = '2027-02-08 12:00Z'";
const PRICED: &str = "late = { per_day = 10, grace = '15min' }";

fn parse(settings: &str) -> Result<Course, String> {
    let text =
        format!("title = 'P'\nroster = 'r.csv'\n[[assignment]]\nproblem = 'a.toml'\n{settings}");
    Course::parse("course.toml".as_ref(), &text).map_err(|error| error.to_string())
}

fn assignment(settings: &str) -> Assignment {
    parse(&format!("{DUE}\n{settings}")).unwrap().assignments.remove(0)
}

fn after_due(minutes: i64) -> Timestamp {
    "2027-02-08T12:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_mins(minutes)
}

/// Each hand-in is its minutes after the due time and its raw score, which is absent for a `JE`.
/// Gives the index of the one that counts, and that of one which puts it in doubt.
fn counting(settings: &str, hand_ins: &[(i64, Option<f64>)]) -> (i64, Option<i64>) {
    let run = |(&(minutes, score), id): (&(i64, Option<f64>), i64)| StoredRun {
        id,
        at: after_due(minutes),
        account: "ada".into(),
        problem: "a".into(),
        language: Language::C,
        round: 1,
        waiting: false,
        verdict: Some(score.map_or(Verdict::JudgeError, |_| Verdict::WrongAnswer)),
        depth: Depth::Verdict,
        score,
        edition: None,
        earlier_score: None,
        source: String::new(),
    };
    let runs: Vec<_> = hand_ins.iter().zip(0..).map(run).collect();
    let (assignment, decision) = (&assignment(settings), &Decision::default());
    let (student, comments) = (Account::new("ada", "Ada"), Default::default());
    let work = Work::new(assignment, &student, &runs, decision, &comments);
    (work.counting().unwrap().id, work.doubt(100.0).map(|run| run.id))
}

#[test]
fn the_best_is_the_best_after_the_penalty_and_of_equals_the_less_late_then_the_later() {
    let best = |hand_ins: &[(i64, f64)]| {
        counting(PRICED, &Vec::from_iter(hand_ins.iter().map(|&(at, score)| (at, Some(score))))).0
    };
    assert_eq!(best(&[(-5, 95.0), (16, 100.0)]), 0);
    assert_eq!(best(&[(-5, 95.0), (15, 100.0)]), 1);
    assert_eq!(best(&[(-5, 90.0), (16, 100.0)]), 0);
    assert_eq!(best(&[(-9, 90.0), (-5, 90.0), (-1, 0.0)]), 1);
}

#[test]
fn a_hand_in_that_could_not_be_judged_is_never_passed_over_in_silence() {
    assert_eq!(counting(PRICED, &[(-9, Some(50.0)), (-5, None)]), (0, Some(1)));
    assert_eq!(counting(PRICED, &[(-9, Some(95.0)), (60, None)]), (0, None));
    assert_eq!(counting("counts = 'last'", &[(-9, Some(50.0)), (-5, None)]), (1, None));
}

#[test]
fn the_named_minute_is_open_and_in_time_and_an_extension_keeps_its_time_of_day() {
    let due = "due = '2026-10-21 18:00[Europe/Berlin]'";
    let at = |time: &str| time.parse::<Timestamp>().unwrap();
    let of = |settings| parse(&format!("{due}\n{settings}")).unwrap().assignments.remove(0);
    let closes = of("").window("ada", &Decision::default()).closes.unwrap();
    assert!(at("2026-10-21 18:00:59.9+02:00") < closes && closes <= at("2026-10-21 18:01+02:00"));

    let priced = of("late.per_day = 10");
    let lost = |extension: Option<&str>, time| {
        let extension = extension.map(|it| it.to_owned().try_into().unwrap());
        let window = priced.window("ada", &Decision { extension, ..Decision::default() });
        priced.delay(window, at(time)).map(|delay| delay.percent)
    };
    assert_eq!(lost(None, "2026-10-21 18:00:59+02:00"), None);
    assert_eq!(lost(None, "2026-10-21 18:01+02:00"), Some(10.0));
    assert_eq!(lost(None, "2026-10-25 17:30+01:00"), Some(40.0));
    assert_eq!(lost(Some("7d"), "2026-10-28 18:00:30+01:00"), None);
    assert_eq!(lost(Some("7d"), "2026-10-28 18:01+01:00"), Some(10.0));
}

#[test]
fn late_work_is_taken_until_it_closes_or_for_as_long_as_it_has_a_price() {
    let closes = |settings, extension: Option<&str>| {
        let extension = extension.map(|it| it.to_owned().try_into().unwrap());
        assignment(settings).window("ada", &Decision { extension, ..Decision::default() }).closes
    };
    assert_eq!(closes("", None), Some(last_instant(after_due(0))));
    assert_eq!(closes("late.grace = '15min'", None), Some(last_instant(after_due(15))));
    assert_eq!(closes("late.grace = '15min'", Some("1h")), Some(last_instant(after_due(75))));
    assert_eq!(closes(PRICED, None), None);
    assert_eq!(
        closes("closes = '2027-02-08 14:00Z'", Some("1h")),
        Some(last_instant(after_due(120)))
    );
    assert_eq!(
        closes("late.extensions.ada = '3h'", Some("1h")),
        Some(last_instant(after_due(180)))
    );
}

#[test]
fn settings_that_contradict_each_other_are_refused() {
    let error = |settings: &str| parse(&format!("{DUE}\n{settings}")).unwrap_err();
    assert_eq!(error("closes = '2027-02-08 11:00Z'"), "course.toml:6: `closes` is before `due`");
    assert_eq!(error("opens = '2027-02-08 12:00Z'"), "course.toml:5: this is not after `opens`");
    assert_eq!(error("[[assignment]]\nproblem = 'b/a'"), "course.toml:7: `a` is assigned twice");
    assert!(error(&format!("[late]\n{DUE}")).contains("[late] has no `due`"));
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn any_settings_that_are_taken_have_their_dates_in_order_even_in_a_practice(
        text in "(opens = '202[67]-01-0[12] 00:00Z'\n)?(due = '202[67]-01-0[12] 00:00(Z|)'\n)?\
                 (closes = '202[67]-01-0[12] 00:00Z'\n)?(late.grace = '(1d|-1h|x)'\n)?(attempts = -?[01])?"
    ) {
        let Ok(mut course) = parse(&text) else { return Ok(()) };
        for _ in 0..2 {
            let it = &course.assignments[0];
            let due = it.due.as_ref().map(|due| due.timestamp());
            prop_assert!([it.opens, due, it.closes].into_iter().flatten().is_sorted());
            prop_assert!(it.attempts != Some(0));
            course.practise_from(after_due(0));
            let it = &course.assignments[0];
            prop_assert!(it.has_opened(after_due(0)) && it.closes.is_none_or(|it| it > after_due(0)));
        }
    }
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn any_staff_that_is_taken_has_its_own_logins_and_only_assistants_have_sections(
        lines in "('(kim|KIM| kim|sam|teacher|a/b|é|)' = \\{ role = '(teacher|Assistant|assistant|x)'\
                  (, sections = \\[('A'|' '|1|'A', 'b')?\\])? \\}\n){0,3}"
    ) {
        let course = match parse(&format!("[staff]\n{lines}")) {
            Ok(course) => course,
            Err(error) => {
                prop_assert!(error.starts_with("course.toml:"), "{error}");
                return Ok(());
            }
        };
        let logins = BTreeSet::from_iter(course.staff.iter().map(|it| &it.account.login));
        prop_assert_eq!(logins.len(), 1 + lines.lines().count());
        for staff in &course.staff[1..] {
            prop_assert!(super::roster::check_id(&staff.account.login).is_err());
            prop_assert!(staff.role == Role::Assistant || staff.sections.is_empty());
            prop_assert_eq!(course.is_theirs(staff, "in-no-section"), staff.sections.is_empty());
        }
    }

    #[test]
    fn an_assistant_has_exactly_the_students_whose_cell_lists_their_section(
        cells in prop::collection::vec(prop::collection::vec("(Lab )?[ABab]1?", 0..4), 1..5),
        joint in "(, |; |,| and |, and )",
        title in "[Ss]ections?",
        line_end in "\r?\n",
    ) {
        let row = |(id, cell): (usize, &Vec<String>)| format!("s{id},\" {}\"{line_end}", cell.join(&joint));
        let rows = String::from_iter(cells.iter().enumerate().map(row));
        let folder = tempfile::tempdir().unwrap();
        let mut course = parse("[staff]\nsam = { role = 'assistant', sections = ['A'] }").unwrap();
        course.files[1] = folder.path().join("r.csv");
        std::fs::write(&course.files[1], format!("id,{title}{line_end}{rows}")).unwrap();
        let course = course.with_roster().unwrap();
        for (id, cell) in cells.iter().enumerate() {
            let is_listed = cell.iter().any(|section| section.eq_ignore_ascii_case("a"));
            prop_assert_eq!(course.is_theirs(&course.staff[1], &format!("s{id}")), is_listed);
        }
    }
}
