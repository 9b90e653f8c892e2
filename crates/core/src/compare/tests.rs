use super::*;
use proptest::prelude::*;

const MODES: [Mode; 3] = [Mode::Lines, Mode::Exact, Mode::Tokens];

fn plain(mode: Mode) -> Comparison {
    Comparison { mode, ..Comparison::default() }
}

fn verdict(comparison: Comparison, answer: &str, output: &str) -> &'static str {
    match compare(&comparison, answer.as_bytes(), output.as_bytes()) {
        Outcome::Match => "AC",
        Outcome::Layout(_) => "PE",
        Outcome::Wrong(_) => "WA",
    }
}

fn described(mode: Mode, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Option<String> {
    let (answer, output) = (answer.as_ref(), output.as_ref());
    match compare(&plain(mode), answer, output) {
        Outcome::Match => None,
        Outcome::Layout(at) | Outcome::Wrong(at) => Some(at.describe(answer, output)),
    }
}

#[test]
fn each_mode_minds_its_own_part_of_the_layout() {
    for (output, verdicts) in [
        ("a b\n c\n", ["AC", "AC", "AC"]),
        ("a b\r\n c\r\n", ["AC", "PE", "AC"]),
        ("a b \t\n c", ["AC", "PE", "AC"]),
        ("a b\n c\n\n \n", ["AC", "PE", "AC"]),
        ("a b\nc\n", ["PE", "PE", "AC"]),
        ("a  b\n c\n", ["PE", "PE", "AC"]),
        ("a\x0bb\x0c c\n", ["PE", "PE", "AC"]),
        ("\na b\n c\n", ["PE", "PE", "AC"]),
        ("a b\n\n c\n", ["PE", "PE", "AC"]),
        ("ab\n c\n", ["WA"; 3]),
        ("a b\n C\n", ["WA"; 3]),
        ("a b\n c\0\n", ["WA"; 3]),
        ("a b\n", ["WA"; 3]),
        ("a b\n c\nd\n", ["WA"; 3]),
        ("", ["WA"; 3]),
    ] {
        let got = MODES.map(|mode| verdict(plain(mode), "a b\n c\n", output));
        assert_eq!(got, verdicts, "{output:?}");
    }
}

#[test]
fn ignoring_case_covers_ascii_letters_in_every_mode() {
    for mode in MODES {
        let comparison = Comparison { ignore_case: true, ..plain(mode) };
        assert_eq!(verdict(comparison, "Yes no\n", "YES No\n"), "AC");
        assert_eq!(verdict(comparison, "é\n", "É\n"), "WA");
    }
}

#[test]
fn either_tolerance_suffices_in_every_mode() {
    for mode in MODES {
        let absolute = Comparison { absolute_tolerance: Some(0.25), ..plain(mode) };
        let relative = Comparison { relative_tolerance: Some(0.125), ..plain(mode) };
        let both = Comparison { absolute_tolerance: Some(0.25), ..relative };
        for (answer, output, verdicts) in [
            ("0", "0.25", ["AC", "WA", "AC"]),
            ("0", "-0.2501", ["WA"; 3]),
            ("-800", "-9e2", ["WA", "AC", "AC"]),
            ("800", "700", ["WA", "AC", "AC"]),
            ("700", "800", ["WA"; 3]),
            ("x 0.5", "x +.5", ["AC"; 3]),
            ("2", "2.", ["AC"; 3]),
        ] {
            let got = [absolute, relative, both].map(|with| verdict(with, answer, output));
            assert_eq!(got, verdicts, "{answer} {output}");
        }
    }
}

#[test]
fn only_decimal_numbers_get_a_tolerance() {
    let loose = Some(1e9);
    let comparison =
        Comparison { absolute_tolerance: loose, relative_tolerance: loose, ..plain(Mode::Tokens) };
    for word in ["inf", "-infinity", "nan", "0x1", "1e", "1,0", "1_0", ".", "1f", "1e999", "1\0"] {
        assert_eq!(verdict(comparison, "1", word), "WA", "{word}");
        assert_eq!(verdict(comparison, word, "1"), "WA", "{word}");
        assert_eq!(verdict(comparison, word, word), "AC", "{word}");
    }
    assert_eq!(verdict(plain(Mode::Tokens), "1", "1.0"), "WA");
}

#[test]
fn a_description_names_the_line_and_both_values() {
    for (answer, output, expected) in [
        ("50\n", "7\r\n", "output line 1 should be `50`; the program printed `7`"),
        ("1 2\n3\n", "1  2\n4\n", "output line 2 should be `3`; the program printed `4`"),
        ("1 2\n3\n", "1 2 4\n3\n", "output line 1 should be `1 2`; the program printed `1 2 4`"),
        ("a\nb\n", "a\n\nb\n", "output line 2 should be `b`; the program printed an empty line"),
        ("a\n b\n", "a \nb\n", "output line 2 should be ` b`; the program printed `b`"),
        ("a\nb\n", "a", "output line 2 should be `b`; the output ends before it"),
        ("a b\n", "a\n", "output line 1 should be `a b`; the program printed `a`"),
        ("a\n", "a\nb\n", "the output should end before line 2; the program printed `b`"),
        ("a\n", "", "output line 1 should be `a`; the program printed nothing"),
        ("a\n", " \n", "output line 1 should be `a`; the program printed only blanks"),
        ("", "a", "there should be no output; the program printed `a`"),
        ("a\n", "a\x1b[2J", r"output line 1 should be `a`; the program printed `a\x1b[2J`"),
        ("王\n", "玉\n", "output line 1 should be `王`; the program printed `玉`"),
    ] {
        assert_eq!(described(Mode::Lines, answer, output).unwrap(), expected);
    }
}

#[test]
fn values_that_would_look_the_same_are_told_apart() {
    for (mode, answer, output, expected) in [
        (Mode::Exact, "a \n", "a\n", "`a `; the program printed `a`"),
        (Mode::Exact, "a\n", "a\r\n", r"`a`; the program printed `a\r`"),
        (Mode::Exact, "a\n", "a", r"`a\n`; the program printed `a`"),
        (Mode::Exact, "a\n", "a\n\n", "end before line 2; the program printed an empty line"),
        (Mode::Tokens, "x\na b\n", "x a\na b\n", r"`…b\n`; the program printed `a b\n`"),
        (Mode::Lines, "cat", "c\u{430}t", "(U+0430 in place of U+0061)"),
        (Mode::Lines, "a\\0", "a\0", "(U+0000 in place of U+005C)"),
    ] {
        let description = described(mode, answer, output).unwrap();
        assert!(description.ends_with(expected), "{description}");
    }
}

#[test]
fn a_long_line_is_cut_around_its_difference() {
    let line = |middle| format!("{0}{middle}{0}", "王1 ".repeat(5000));
    let description = described(Mode::Lines, line("left"), line("right")).unwrap();
    assert!(description.contains("left") && description.contains("right"), "{description}");
    assert!(description.chars().count() < 200 && !description.contains('\\'), "{description}");
}

/// What the modes promise, written the slow and obvious way.
fn model_verdict(mode: Mode, answer: &str, output: &str) -> &'static str {
    let lines = |text| str::trim_end(text).split('\n').map(str::trim_end).collect::<Vec<_>>();
    match mode {
        _ if !answer.split_whitespace().eq(output.split_whitespace()) => "WA",
        Mode::Lines if lines(answer) != lines(output) => "PE",
        Mode::Exact if answer != output => "PE",
        _ => "AC",
    }
}

/// Two texts with mostly the same tokens, since unrelated ones part at once.
fn similar_texts() -> impl Strategy<Value = (String, String)> {
    let piece = ("[ \n]|[ \t\r\n]{0,3}", "[ab]{0,2}|aaaaaaaaaaab");
    let other = prop::option::weighted(0.2, "[ \r\n]{1,3}|[ \r\nb]{0,3}");
    prop::collection::vec((piece, other), 0..8).prop_map(|pieces| {
        let mut texts = (String::new(), String::new());
        for ((gap, token), other) in pieces {
            texts.0 += &format!("{gap}{token}");
            texts.1 += &format!("{}{token}", other.unwrap_or(gap));
        }
        texts
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..test_support::seeded() })]

    #[test]
    fn every_mode_agrees_with_its_definition((answer, output) in similar_texts()) {
        for mode in MODES {
            let expected = model_verdict(mode, &answer, &output);
            prop_assert_eq!(verdict(plain(mode), &answer, &output), expected);
        }
    }

    #[test]
    fn a_description_never_shows_one_value_twice((answer, output) in similar_texts()) {
        for text in MODES.into_iter().filter_map(|mode| described(mode, &answer, &output)) {
            let has_two = !text.contains("no output") && !text.contains("ends before");
            let Some((_, values)) = text.split_once("should be ").filter(|_| has_two) else { continue };
            let values = values.split_once("; the program printed ");
            prop_assert!(values.is_some_and(|(wanted, printed)| wanted != printed), "{}", text);
        }
    }

    #[test]
    fn any_bytes_give_one_short_safe_line(start: Vec<u8>, wanted: Vec<u8>, printed: Vec<u8>) {
        let (answer, output) = ([&start[..], &wanted].concat(), [start, printed].concat());
        prop_assert_eq!(described(Mode::Exact, &answer, &output).is_some(), answer != output);
        for text in MODES.into_iter().filter_map(|mode| described(mode, &answer, &output)) {
            prop_assert!((1..250).contains(&text.chars().count()) && !text.contains(char::is_control));
        }
    }
}
