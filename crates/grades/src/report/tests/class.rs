//! Names, people's own words, and totals.

use super::{all_formats, for_students, pages, plain, sample};
use crate::report::table;
use seedjudge_core::model::{Adjustment, Grade, Gradebook};
use unicode_width::UnicodeWidthStr;

#[test]
fn on_any_terminal_each_row_has_its_whole_id() {
    let mut gradebook = sample::gradebook();
    let long = "maria.de.los.angeles.fernandez.de.cordoba";
    for (index, grade) in gradebook.problems[0].submissions.iter_mut().enumerate() {
        grade.id = if index < 4 { format!("2027000{index}") } else { format!("{long}.{index}") };
        grade.name = if index < 6 {
            "María de los Ángeles 欧阳明月 Fernández".into()
        } else {
            grade.id.clone()
        };
    }
    for width in 50..160 {
        let table = plain(table(&gradebook, Some(width)));
        let rows = table.split("\n\n").nth(1).unwrap();
        assert!(gradebook.grades().all(|grade| rows.contains(&grade.id)), "{rows}");
        assert!(rows.lines().all(|line| line.width() <= width), "{rows}");
    }
}

#[test]
fn a_reason_and_a_title_are_shown_as_they_were_written() {
    let (mut gradebook, words) = (sample::only("bo"), "第\u{3000}一 می\u{200c}شود");
    gradebook.problems[0].title = format!("{words}\nagain");
    let adjustment = Adjustment::new(format!("{words}\nSee me."));
    gradebook.problems[0].submissions[0].adjustments.push(adjustment);
    for report in all_formats(&gradebook) {
        assert!(report.contains(words) && !report.contains(r"\u{"), "{report}");
        assert!(report.starts_with('{') || !report.contains(r"\n"), "{report}");
    }
    assert!(pages(&gradebook, false)["feedback/bo.txt"].contains("\n          See me.\n"));
}

#[test]
fn an_override_of_what_was_not_judged_shows_no_raw_score() {
    let mut gradebook = sample::only("gus");
    gradebook.problems[0].submissions[0].score = Some(70.0);
    for report in [for_students(&gradebook, false), vec![table(&gradebook, None)]].concat() {
        assert!(!report.contains("(raw") && !report.contains("raw score"), "{report}");
    }
}

fn two_problems() -> Gradebook {
    let mut gradebook = sample::gradebook();
    let mut second = sample::only("ada").problems.remove(0);
    second.name = "sums".into();
    for id in ["bo", "gus"] {
        let accepted = second.submissions[0].clone();
        second.submissions.push(Grade { id: id.into(), ..accepted });
    }
    gradebook.problems.push(second);
    gradebook
}

#[test]
fn a_total_counts_missing_work_as_nothing_and_waits_for_a_missing_score() {
    let (pages, table) = (pages(&two_problems(), false), plain(table(&two_problems(), None)));
    let table = table.split_whitespace().collect::<Vec<_>>().join(" ");
    for (id, in_feedback, in_table) in [
        ("bo", "166.67/200", "bo 66.67 100 166.67/200"),
        ("cy", "66.67/200 (1 problem not handed in)", "cy 66.67 - 66.67/200"),
        ("gus", "none yet, as a score is missing", "gus ? 100 ?/200"),
    ] {
        assert!(pages[&format!("feedback/{id}.txt")].ends_with(&format!("Total: {in_feedback}\n")));
        assert!(table.contains(in_table), "{table}");
    }
    assert!(all_formats(&sample::only("ada")).iter().all(|report| !report.contains("Total")));
}

#[test]
fn the_index_calls_feedback_safe_only_while_it_withholds_hidden_cases() {
    for reveal in [false, true] {
        let index = &pages(&sample::gradebook(), reveal)["index.html"];
        assert_eq!(index.contains("hand out only what is in"), !reveal);
        assert_eq!(index.contains("shows the hidden cases"), reveal);
    }
}
