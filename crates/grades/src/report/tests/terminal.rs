use super::{diff, plain, sample};
use crate::report::table;
use insta::assert_snapshot;
use seedjudge_core::model::Verdict;
use unicode_width::UnicodeWidthStr;

#[test]
fn table_in_a_pipe() {
    assert_snapshot!(plain(table(&sample::gradebook(), None)));
}

#[test]
fn table_on_a_narrow_terminal() {
    assert_snapshot!(plain(table(&sample::gradebook(), Some(80))));
}

#[test]
fn no_line_of_the_table_is_wider_than_the_terminal() {
    for width in 50..160 {
        for line in plain(table(&sample::gradebook(), Some(width))).lines() {
            assert!(line.width() <= width, "{width}: {line}");
        }
    }
}

#[test]
fn diff_of_each_kind_of_failure() {
    let diffs =
        ["70123", "bo", "dev", "echo", "fay", "gus", "=1+1"].map(|id| diff(&sample::only(id)));
    assert_snapshot!(plain(diffs.join("\n========\n")));
}

#[test]
fn the_repeat_command_survives_a_shell() {
    let mut gradebook = sample::only("=1+1");
    gradebook.problems[0].submissions[0].origin = "-it's $HOME; `x`.c".into();
    let diff = plain(diff(&gradebook));
    let command = diff.lines().find_map(|line| line.trim().strip_prefix("repeat: ")).unwrap();
    let words = shlex::split(command).unwrap();
    assert_eq!(
        words[2..],
        ["./-it's $HOME; `x`.c", "--problem", "/home/teacher/battle.toml", "--case", "two lines"]
    );
}

#[test]
fn the_teacher_is_told_why_a_hidden_case_could_not_be_judged() {
    let mut gradebook = sample::only("echo");
    let grade = &mut gradebook.problems[0].submissions[0];
    (grade.verdict, grade.cases[2].verdict) = (Verdict::JudgeError, Some(Verdict::JudgeError));
    grade.cases[2].reason = Some("the checker crashed".into());
    let said = "echo: case seed-987123 could not be judged: the checker crashed";
    assert!(table(&gradebook, None).contains(said));
}

#[test]
fn a_long_diff_ends_with_its_hints_and_says_each_once() {
    let mut gradebook = sample::only("bo");
    let cases = &mut gradebook.problems[0].submissions[0].cases;
    *cases = vec![cases[0].clone(); cases.len()];
    let text = plain(diff(&gradebook));
    let (before, hints) = text.rsplit_once("\n\n").unwrap();
    assert!(hints.starts_with("hint: Two equal monsters do not beat each other.\n"), "{text}");
    assert!(!before.contains("hint:"), "{text}");
}

#[test]
fn a_hint_is_broken_between_words_and_a_long_value_stays_whole() {
    let (mut gradebook, value) = (sample::only("bo"), "7".repeat(40));
    gradebook.problems[0].submissions[0].hints[0].text =
        format!("Two equal monsters do not beat each other, as in {value} here.");
    let problem = &gradebook.problems[0];
    let diff = plain(crate::report::diff(&gradebook, problem, &problem.submissions[0], Some(30)));
    let lines = ["hint: Two equal monsters do", "not beat each other, as", "in", &value, "here.\n"];
    assert!(diff.contains(&lines.join("\n      ")), "{diff}");
}

#[test]
fn a_name_keeps_its_own_spaces_and_joiners_and_is_whole_in_a_pipe() {
    let mut gradebook = sample::only("ada");
    let name = "山田\u{3000}太郎 علی\u{200c}رضا ".repeat(5);
    gradebook.problems[0].submissions[0].name = name.clone();
    assert!(table(&gradebook, None).contains(&format!("{name} (ada)")));
    assert!(super::text(crate::report::csv(&gradebook)).contains(&name));
}
