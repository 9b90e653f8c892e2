use super::*;
use crate::model::Wait;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `|` stands for a wait.
fn dialogue(printed: &str) -> Dialogue {
    let places = printed.match_indices('|').enumerate().map(|(count, (at, _))| at - count);
    let waits = places.map(|printed| Wait { printed, typed: 0 }).collect();
    Dialogue::new(printed.replace('|', "").into(), waits)
}

fn counted(comparison: &Comparison, answer: Option<&str>, printed: &str) -> String {
    let output = without_prompts(&mut dialogue(printed), comparison, answer.map(str::as_bytes));
    String::from_utf8(output).unwrap()
}

fn outcome(comparison: Comparison, answer: &str, printed: &str) -> Outcome {
    compare(&comparison, answer.as_bytes(), counted(&comparison, Some(answer), printed).as_bytes())
}

fn is_right(answer: &str, printed: &str) -> bool {
    outcome(Comparison::default(), answer, printed) == Outcome::Match
}

#[test]
fn any_wording_before_a_wait_is_a_prompt() {
    assert!(is_right("7\n", "Enter a: |Now b, please\n|7\n"));
    assert!(is_right("5\n12\n", "1) Add\n> |5\n1) Again\nGo on\n|12\n1) Again\nGo on\n|"));
    assert!(is_right("101\n", "bit?|1bit?|0bit?|1\n"));
    assert!(is_right("yes\nno\n", "|yes  \r\nwhat now\n|noNext word|"));
    assert!(is_right("Totals\n3\n", "Totals\n請輸入|3\n"));
}

#[test]
fn what_no_wait_follows_counts() {
    assert!(!is_right("7\n", "Enter a: |The sum is 7\n"));
    assert!(!is_right("7\n", "Enter a: |7\nBye\n"));
    assert!(!is_right("7\n", "Enter a: 7\n"));
    assert!(!is_right("7\n8\n", "> |wrong\n7\n> |8\n"));
}

#[test]
fn a_prompt_does_not_start_inside_a_number_or_a_word() {
    for printed in ["70\n|", "7.5\n|", "7,000\n|"] {
        assert!(!is_right("7\n", printed), "{printed}");
    }
    assert!(!is_right("no\n", "none\n|") && !is_right("NO\n", "NOT\n|"));
}

#[test]
fn the_comparison_applies_to_what_counts() {
    let printed = "go\n|1.0004 Up\nand then\n|2\nand so\n|";
    let lenient =
        Comparison { ignore_case: true, absolute_tolerance: Some(0.001), ..Comparison::default() };
    assert_eq!(outcome(lenient, "1 up\n2.00000\n", printed), Outcome::Match);
    assert!(matches!(outcome(lenient, "1\nup\n2\n", printed), Outcome::Layout(_)));
    assert!(matches!(outcome(lenient, "1.1 up\n2\n", printed), Outcome::Wrong(_)));
}

#[test]
fn a_wrong_output_is_shown_without_its_likely_prompts() {
    let shown = |answer, printed| counted(&Comparison::default(), Some(answer), printed);
    assert_eq!(shown("7\n", "First\n|Second\n|8\n"), "8\n");
    assert_eq!(shown("7\n", "First|8|"), "8");
    assert_eq!(shown("3\n7\n", "1) Add\n> |3\n\n1) Add\n> |x:\n|8\n1) Add\n> |"), "3\n8\n");
}

#[test]
fn without_an_answer_only_an_unfinished_question_is_a_prompt() {
    let printed = "Menu:\nChoice? |1 |2\nn: |Total:";
    assert_eq!(counted(&Comparison::default(), None, printed), "Menu:\n1 2\nTotal:");
}

#[test]
fn a_long_dialogue_that_repeats_itself_is_matched() {
    let zeros = "0\n".repeat(2000);
    let printed = format!("go\n|{zeros}more\n|{zeros}again\n|{}", "0\nnext\n|".repeat(1000));
    assert!(is_right(&"0\n".repeat(5000), &printed));
    assert!(!is_right(&"0\n".repeat(5001), &printed));
}

fn some_cuts_are_right(mode: &Comparison, answer: &[u8], kept: &[u8], pieces: &[&[u8]]) -> bool {
    match pieces {
        [piece, rest @ ..] if !rest.is_empty() => (0..=piece.len())
            .filter(|&cut| search::may_cut(piece, cut))
            .any(|cut| some_cuts_are_right(mode, answer, &[kept, &piece[..cut]].concat(), rest)),
        last => compare(mode, answer, &[kept, &last.concat()].concat()) == Outcome::Match,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn it_agrees_with_trying_every_cut(
        turns in prop::collection::vec(("[1a \n]{0,3}", "[1a \n]{0,2}"), 1..5),
        noise in "[1a \n]?",
        mode in prop::sample::select(&[Mode::Lines, Mode::Exact, Mode::Tokens][..]),
    ) {
        let answer = turns.iter().map(|turn| turn.0.as_str()).collect::<String>() + &noise;
        let printed: Vec<_> = turns.iter().map(|(output, prompt)| format!("{output}{prompt}")).collect();
        let (printed, comparison) = (printed.join("|"), Comparison { mode, ..Comparison::default() });
        prop_assert_eq!(
            outcome(comparison, &answer, &printed) == Outcome::Match,
            some_cuts_are_right(&comparison, answer.as_bytes(), b"", &dialogue(&printed).pieces())
        );
    }
}
