use super::*;
use proptest::prelude::*;
use std::time::Duration;

/// The result, and how many inputs were tried.
fn shrunk(input: &str, freedom: Freedom, fails: impl Fn(&str) -> bool) -> (String, usize) {
    let (mut best, mut tries) = (input.to_owned(), 0);
    shrink(
        input.as_bytes(),
        freedom,
        Instant::now() + Duration::from_secs(600),
        &mut |candidate| {
            tries += 1;
            let candidate = String::from_utf8_lossy(candidate);
            fails(&candidate).then(|| best = candidate.into_owned()).is_some()
        },
    );
    (best, tries)
}

/// The items of a valid input: a count, then that many tokens.
fn items(input: &str) -> Vec<&str> {
    let tokens: Vec<_> = input.split_whitespace().collect();
    tokens
        .split_first()
        .filter(|(count, rest)| count.parse() == Ok(rest.len()))
        .map_or(vec![], |it| it.1.into())
}

#[test]
fn items_and_their_count_go_down_together() {
    for separator in [" ", "\n"] {
        let values: Vec<_> = (0..1000).map(|value| value.to_string()).collect();
        let input = format!("1000\n{}\n", values.join(separator));
        let both = |input: &str| ["17", "923"].iter().all(|value| items(input).contains(value));
        assert_eq!(shrunk(&input, Freedom::Any, both).0, format!("2\n17{separator}923\n"));
    }
}

#[test]
fn a_failure_that_needs_length_stops_at_the_threshold_without_trying_every_item() {
    let input = format!("20000\n{}\n", ["7"; 20_000].join(" "));
    let (smallest, tries) = shrunk(&input, Freedom::Any, |input| items(input).len() > 1000);
    assert_eq!(items(&smallest).len(), 1001);
    assert!(tries < 200, "{tries}");
}

#[test]
fn items_of_several_lines_go_whole() {
    let fails = |input: &str| input.contains("c\nd") && input.lines().count() % 2 == 1;
    assert_eq!(shrunk("3\na\nb\nc\nd\ne\nf\n", Freedom::CountedItems, fails).0, "1\nc\nd\n");
}

#[test]
fn items_of_different_lengths_go_whole() {
    let is_valid = |input: &str| {
        let (count, rest) = input.split_once('\n').unwrap_or_default();
        count.parse() == Ok(rest.matches('(').count())
            && count.parse() == Ok(rest.matches(')').count())
    };
    let fails = |input: &str| is_valid(input) && input.contains("(\nx\n)");
    assert_eq!(
        shrunk("3\n(\n)\n(\nx\n)\n(\ny\nz\nw\nv\n)\n", Freedom::Any, fails).0,
        "1\n(\nx\n)\n"
    );
}

#[test]
fn with_no_validator_nothing_but_counted_items_changes() {
    assert_eq!(shrunk("3 500\n40 50 60\n", Freedom::CountedItems, |_| true).0, "1 500\n60\n");
}

#[test]
fn nothing_is_tried_after_the_deadline() {
    shrink(b"2\n1 2\n", Freedom::Any, Instant::now(), &mut |_| panic!("it tried an input"));
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn any_input_shrinks_to_the_one_token_that_matters(around in ["[-0-4ab王 \n]{0,15}"; 2]) {
        let has_token = |input: &str| input.split_whitespace().any(|token| token == "X");
        let (smallest, _) = shrunk(&around.join(" X "), Freedom::Any, has_token);
        prop_assert_eq!(smallest.trim(), "X");
    }
}
