use super::{sample, seeded};
use crate::report::mismatch::{Line, Mismatch, Row, Span};
use proptest::prelude::*;
use seedjudge_core::model::{Comparison, Mode};

const LINES: Comparison = Comparison {
    mode: Mode::Lines,
    ignore_case: false,
    absolute_tolerance: None,
    relative_tolerance: None,
};
const EXACT: Comparison = Comparison { mode: Mode::Exact, ..LINES };
const TOKENS: Comparison = Comparison { mode: Mode::Tokens, ..LINES };

/// The changed lines, as `-2 a[b]c` for the answer's and `+2 a[x]c` for the output's.
fn changes(
    comparison: Comparison,
    answer: impl AsRef<[u8]>,
    output: impl AsRef<[u8]>,
) -> Vec<String> {
    let evidence = sample::evidence(comparison, answer.as_ref(), output.as_ref(), 1000);
    let Some(at) = evidence.difference else { return Vec::new() };
    let mismatch = Mismatch::new(&comparison, &evidence.answer.unwrap(), &evidence.output, at);
    let span = |it: &Span| if it.marked { format!("[{}]", it.text) } else { it.text.clone() };
    let line = |sign, it: Line| {
        format!("{sign}{} {}", it.number, it.spans.iter().map(span).collect::<String>())
    };
    let sides = |row| match row {
        Row::Changed { answer, output } => {
            [answer.map(|it| line('-', it)), output.map(|it| line('+', it))]
        }
        _ => [None, None],
    };
    mismatch
        .expect("a difference is always shown")
        .rows
        .into_iter()
        .flat_map(sides)
        .flatten()
        .collect()
}

fn numbered(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| format!("line {number}\n")).collect()
}

#[test]
fn only_the_differing_characters_are_marked() {
    assert_eq!(
        changes(LINES, "A: 120 B: 7\n", "A: 130 B: 9\n"),
        ["-1 A: 1[2]0 B: [7]", "+1 A: 1[3]0 B: [9]"]
    );
    assert_eq!(changes(LINES, "王小明\n", "王少明\n"), ["-1 王[小]明", "+1 王[少]明"]);
    assert_eq!(changes(LINES, "42\n", "Enter n: 42\n"), ["-1 42", "+1 [Enter n:·]42"]);
}

#[test]
fn invisible_differences_are_made_visible() {
    assert_eq!(changes(LINES, "ab\n", b"ab\0\xff\n"), ["-1 ab", r"+1 ab[\0\xff]"]);
    assert_eq!(changes(LINES, "a\tb\n", "a\\tb\n"), [r"-1 a[\t]b", r"+1 a[\\t]b"]);
    assert_eq!(changes(EXACT, "a\n", "a  \n"), ["-1 a", "+1 a[··]"]);
    assert_eq!(changes(EXACT, "a\n", "a\r\n"), ["-1 a", r"+1 a[\r]"]);
    assert_eq!(changes(EXACT, "a\n", "a"), [r"-1 a[\n]", "+1 a"]);
}

#[test]
fn what_the_comparison_ignores_is_not_a_difference() {
    assert_eq!(changes(LINES, "1\n2\n3\n", "1 \r\n5 \r\n3 \r\n\r\n"), ["-2 [2]", "+2 [5]"]);
    let any_case = Comparison { ignore_case: true, ..LINES };
    assert_eq!(changes(any_case, "yes 1\nno\n", "YES 2\nNO\n"), ["-1 yes [1]", "+1 YES [2]"]);
    let near = Comparison { absolute_tolerance: Some(0.1), ..LINES };
    assert_eq!(changes(near, "1.0 2\n3.0\n", "1.01 5\n3.01\n"), ["-1 1.0 [2]", "+1 1.01 [5]"]);
    assert_eq!(changes(TOKENS, "1 10 3\n", "1\n100\n3\n"), ["-1 1 10 3", "+2 10[0]"]);
}

#[test]
fn a_missing_line_does_not_make_the_following_ones_wrong() {
    let without = numbered((1..=5000).filter(|&number| number != 3000));
    assert_eq!(changes(LINES, numbered(1..=5000), &without), ["-3000 line 3000"]);
    assert_eq!(changes(LINES, &without, numbered(1..=5000)), ["+3000 line 3000"]);
}

#[test]
fn an_output_that_stops_early_lacks_lines() {
    assert_eq!(changes(LINES, "1\n2\n3\n", "1"), ["-2 2", "-3 3"]);
    assert_eq!(changes(LINES, numbered(1..=5000), "").len(), 6);
}

#[test]
fn a_difference_deep_in_a_long_line_is_in_view_and_alone() {
    let line = |middle| format!("{0}{middle}{0}\n", "7".repeat(50_000));
    let around = |middle| format!("…{}[{middle}]{}…", "7".repeat(30), "7".repeat(69));
    assert_eq!(
        changes(LINES, line("1"), line("2")),
        [format!("-1 {}", around(1)), format!("+1 {}", around(2))]
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_wrong_line_is_one_change_wherever_the_excerpts_are_cut(
        lines in prop::collection::vec("[01]{1,2}", 1..900),
        wrong: prop::sample::Index,
        printed in "x{1,60}",
        line_end in "( ?\r?)\n",
    ) {
        let (mut output, at) = (lines.clone(), wrong.index(lines.len()));
        output[at] = printed.clone();
        let expected = [format!("-{} [{}]", at + 1, lines[at]), format!("+{} [{printed}]", at + 1)];
        prop_assert_eq!(changes(LINES, lines.join("\n"), output.join(&line_end)), expected);
    }

    #[test]
    fn any_difference_shows_as_a_few_short_lines(
        comparison in prop::sample::select(vec![LINES, EXACT, TOKENS]),
        start in "(a{0,700}[ \n]{1,3}){0,3}",
        ends in prop::array::uniform2("([a王 \t\r\n\x0b\x1b]|\n{600}| {600}|a{600}){0,6}"),
    ) {
        let changes = changes(comparison, start.clone() + &ends[0], start + &ends[1]);
        prop_assert!(comparison != EXACT || changes.is_empty() == (ends[0] == ends[1]));
        prop_assert!(changes.len() <= 12 && changes.iter().all(|line| line.len() < 700));
    }
}
