use super::*;
use crate::model::Wait;
use proptest::prelude::*;

/// `|` stands for a wait, and `$` for one that the end of the input answers.
fn dialogue(printed: &str) -> Dialogue {
    let marks = printed.match_indices(['|', '$']).enumerate();
    let waits = marks.map(|(count, (at, mark))| Wait {
        printed: at - count,
        typed: 0,
        ends_input: mark == "$",
    });
    Dialogue::new(printed.replace(['|', '$'], "").into(), waits.collect())
}

fn forms_of(answers: &str) -> ResultForms {
    let mut forms = ResultForms::default();
    forms.learn(answers.as_bytes());
    forms
}

fn counted(comparison: &Comparison, answer: Option<&str>, printed: &str) -> String {
    let (answer, others) = (answer.map(str::as_bytes), forms_of("No such choice\nMean: 2.5 kg\n"));
    String::from_utf8(without_prompts(&mut dialogue(printed), comparison, answer, &others)).unwrap()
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
fn a_finished_line_is_ignored_whole_or_counts_whole() {
    assert!(is_right("7\n", "> |7\nThat was 7 apples\n> |"));
    assert!(!is_right("7\n", "> |7 apples\n> |") && !is_right("7", "> |7 8\n> |"));
    assert!(!is_right("1 2\n", "> |1 more\n|2\n"));
}

#[test]
fn a_line_with_the_form_of_any_answer_counts_and_so_does_a_bare_number() {
    let with = |extra: &str| is_right("ok\n", &format!("Next: |ok\n{extra}|"));
    let results = ["ok\n", "No such choice\n", " No  such choice \r\n", "Mean: -1e+09 kg\n"];
    for result in results.into_iter().chain(["Mean:-nan kg\n", "8\n", "-0.5\n", "1, 2 3\n"]) {
        let unfinished = result.trim_end();
        assert!(!with(result) && !with(&format!("{result}Menu\nNext: ")), "{result}");
        assert!(!with(&format!("Menu\n{result}> ")), "{result}");
        assert!(!with(unfinished) && !with(&format!("{unfinished} Next: ")), "{result}");
    }
    for prompt in ["1.\n", "2: ", "1) ok\n", "ok? ", "Mean\n", "Mean: ", "info\n", "\n--\n", "OK\n"]
    {
        assert!(with(prompt), "{prompt}");
    }
    let any_case = Comparison { ignore_case: true, ..Comparison::default() };
    assert!(matches!(outcome(any_case, "ok\n", "|ok\nOK\n|"), Outcome::Wrong(_)));
}

#[test]
fn a_result_may_share_its_line_with_a_prompt_that_is_no_result() {
    assert!(is_right("5 6\n", "Next: |5 Next: |6 Next: |"));
    assert!(is_right("5\n", "> |1> |5\n2> |"));
    assert!(!is_right("5\n", "Next: |5 6 Next: |") && !is_right("5\n", "Next: |5 6|"));
    assert!(!is_right("ok\n", "> |ok 6|"));
}

#[test]
fn ending_a_prompts_line_after_the_end_of_the_input_belongs_to_the_prompt() {
    assert!(is_right("Sum 3\n", "n: |n: $\nSum 3\n") && is_right("Sum 3\n", "n: |n: $\r\nSum 3\n"));
    assert!(is_right("\nSum 3\n", "n: |n: $\nSum 3\n"));
    assert!(is_right("1 2\nSum 3\n", "Next: |1 Next: |2 Next: $\nSum 3\n"));
    for blank_line in
        ["n: |n: |\nSum 3\n", "n: |n\n$\nSum 3\n", "n: |n: $\n\nSum 3\n", "$\nSum 3\n"]
    {
        assert!(!is_right("Sum 3\n", blank_line), "{blank_line}");
    }
    assert!(!is_right("12\n", "|1$\n2\n"));
    let of_reference = |printed| counted(&Comparison::default(), None, printed);
    assert_eq!(of_reference("n: |n: $\nSum 3\n"), "Sum 3\n");
    assert_eq!(of_reference("n: |1 n: |2 n: $\nSum 3\n"), "1 2 \nSum 3\n");
}

#[test]
fn only_forms_whose_wording_is_given_are_taken_over() {
    let mut forms = ResultForms::default();
    forms.learn_worded_in(&forms_of("Total: 5 kg\nzebra\n"), br#"printf("Total:  %d kg\n", sum);"#);
    assert!(forms.has(b"Total: 77 kg\n", false) && !forms.has(b"zebra\n", false));
}

#[test]
fn a_prompt_does_not_start_inside_a_number_or_a_word() {
    for printed in ["70\n|", "70 more? |", "7.5 more? |", "7,000 more? |"] {
        assert!(!is_right("7\n", printed), "{printed}");
    }
    assert!(!is_right("no\n", "none|") && !is_right("NO\n", "NOT|"));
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

fn some_cuts_are_right(mode: &Comparison, answer: &[u8], kept: &[u8], pieces: &[Piece]) -> bool {
    let cut_at = |piece: &Piece, cut: usize| [kept, &piece.text[..cut]].concat();
    match pieces {
        [] => unreachable!("there is always a last piece"),
        [last] => compare(mode, answer, &cut_at(last, last.text.len())) == Outcome::Match,
        [piece, rest @ ..] => (0..=piece.text.len())
            .filter(|&cut| piece.may_cut(cut))
            .any(|cut| some_cuts_are_right(mode, answer, &cut_at(piece, cut), rest)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..test_support::seeded() })]

    #[test]
    fn it_agrees_with_trying_every_cut(
        turns in prop::collection::vec(("[1a \n]{0,3}", "[1a \n]{0,2}"), 1..5),
        noise in "[1a \n]?",
        mode in prop::sample::select(&[Mode::Lines, Mode::Exact, Mode::Tokens][..]),
    ) {
        let answer = turns.iter().map(|turn| turn.0.as_str()).collect::<String>() + &noise;
        let printed: Vec<_> = turns.iter().map(|(output, prompt)| format!("{output}{prompt}")).collect();
        let (printed, comparison) = (printed.join("|"), Comparison { mode, ..Comparison::default() });
        let (dialogue, forms) = (dialogue(&printed), forms_of(&answer));
        let texts = dialogue.pieces();
        let results = Results::new([&forms; 2], false, &texts[..texts.len() - 1]);
        let pieces: Vec<_> = texts.iter().map(|text| Piece::new(text, &results)).collect();
        prop_assert_eq!(
            outcome(comparison, &answer, &printed) == Outcome::Match,
            some_cuts_are_right(&comparison, answer.as_bytes(), b"", &pieces)
        );
    }
}
