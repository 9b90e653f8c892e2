use super::*;
use seedjudge_core::compare::{Comparison, Mode};

fn found(answer: &str, printed: impl AsRef<[u8]>) -> Option<Finding> {
    output::diagnose(&Comparison::default(), answer.as_bytes(), printed.as_ref())
}

#[test]
fn spacing_is_blamed_only_when_every_character_is_right() {
    assert_fires(found("1 2\n", "1  2\n"), Cause::Spacing, "number of spaces");
    assert_fires(found("1 2\n", "1\n2\n"), Cause::Spacing, "lines break");
    assert_fires(found("1\n2\n", "1\n\n2\n"), Cause::Spacing, "blank lines");
    assert_fires(found("1 2\n", "1\t2\n"), Cause::Spacing, "tab");
    assert_fires(found("a = 2\n", "a=2\n"), Cause::Spacing, "is missing");
    assert_silent(found("1 2\n", "1  3\n"));
    assert_silent(found("1 11\n", "11 1\n"));
    assert_silent(found("1 2\n", "1 2 \r\n\n"));
}

#[test]
fn an_exact_comparison_names_the_trailing_blank() {
    let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
    for (answer, printed, words) in [
        ("1\n", "1", "very end is missing"),
        ("1\n", "1\n\n", "newline too many"),
        ("1\n", "1\r\n", "\\r\\n"),
        ("1\n", "1 \n", "should not be there"),
        ("1 \n", "1\n", "should end in a blank"),
    ] {
        assert_fires(
            output::diagnose(&exact, answer.as_bytes(), printed.as_bytes()),
            Cause::Spacing,
            words,
        );
    }
}

#[test]
fn letter_case_must_be_the_only_difference() {
    assert_fires(found("1 Yes\n", "1 YES\n"), Cause::LetterCase, "`YES` should be `Yes`");
    assert_silent(found("Yes 1\n", "YES 2\n"));
}

#[test]
fn a_prompt_is_text_that_asks_around_a_whole_answer() {
    assert_fires(found("5\n", "Enter n: 5\n"), Cause::Prompt, "`Enter n:`");
    assert_fires(found("5\n6\n", "Please type n\n5\nn? 6\n"), Cause::Prompt, "`Please type n`");
    assert_fires(found("5\n", "請輸入5\n"), Cause::Prompt, "請輸入");
    assert_fires(found("5\n", "The sum is 5\n"), Cause::Prompt, "`The sum is`");
    assert_fires(found("5\n", "Enter n5\n"), Cause::Prompt, "`Enter n`");
    assert_silent(found("valid\n", "Result: invalid\n"));
    for printed in ["Enter n: 15\n", "Enter n: -5\n", "Enter n: 0.5\n", "4\n5\n"] {
        assert_silent(found("5\n", printed));
    }
    assert_silent(found("prime\n", "7 is not prime\n"));
}

#[test]
fn number_format_needs_the_same_value() {
    for (answer, printed, words) in [
        ("2.50", "2.500000", "2 digits"),
        ("avg=3.3%", "avg=3.333%", "1 digit"),
        ("4", "4.0", "whole number"),
        ("07", "7", "leading zeros"),
        ("1234567", "1.23457e+06", "no exponent"),
        ("2.5", "2,5", "not a comma"),
        ("0.00", "-0.00", "signs"),
    ] {
        assert_fires(found(answer, printed), Cause::NumberFormat, words);
    }
    for (answer, printed) in [
        ("2.40", "2"),
        ("2.50", "2.51"),
        ("3.33", "3.400"),
        ("1.0 2.0", "1 3"),
        ("9007199254740993", "9007199254740992"),
    ] {
        assert_silent(found(answer, printed));
    }
}

#[test]
fn an_invisible_byte_is_named_where_the_output_first_goes_wrong() {
    assert_fires(found("abc\n", "abc\0\n"), Cause::InvisibleByte, "`\\0`");
    assert_fires(found("abc\n", b"abc\n\xff"), Cause::InvisibleByte, "EOF");
    assert_fires(found("a b\n", "a\u{a0}b\n"), Cause::InvisibleByte, "\\u{a0}");
    assert_silent(found("王\n", "玉\n"));
    assert_silent(found("a\0b\n", "a\0c\n"));
}

#[test]
fn no_output_means_not_one_token() {
    assert_fires(found("1\n", "\n"), Cause::NoOutput, "without printing");
    assert_silent(found("1\n", "0"));
    assert_silent(found("\n", ""));
}

#[test]
fn cut_short_and_extra_output_need_a_right_start() {
    assert_fires(found("1\n2\n3\n", "1\n2\n"), Cause::CutShort, "2 of 3 lines");
    assert_fires(found("1 2 3\n", "1 2\n"), Cause::CutShort, "2 of 3 items");
    assert_fires(found("1\n", "1\nPress any key\n"), Cause::ExtraOutput, "`Press any key`");
    assert_silent(found("1\n2\n3\n", "1\n3\n"));
    assert_silent(found("12\n", "1\n"));
    assert_silent(found("1\n", "2\nbye\n"));
}

#[test]
fn line_order_needs_the_same_lines_as_often() {
    assert_fires(found("a\nb\nc\n", "c\nb\na\n"), Cause::LineOrder, "reverse");
    assert_fires(found("a\nb\nc\n", "b\na\nc\n"), Cause::LineOrder, "another");
    assert_silent(found("a\nb\nb\n", "b\na\na\n"));
}

#[test]
fn wrong_answers_that_happen_to_be_swapped_are_no_matter_of_order() {
    assert_silent(found("yes\nno\nno\n", "no\nyes\nno\n"));
}

#[test]
fn overflow_needs_a_wrapped_value() {
    assert_fires(found("sum 5000050000\n", "sum 705082704\n"), Cause::Overflow, "2^32");
    assert_fires(found("3000000000\n", "-1294967296\n"), Cause::Overflow, "2^32");
    assert_fires(found("51090942171709440000", "-4249290049419214848"), Cause::Overflow, "2^64");
    assert_fires(found("10000000000\n", "-2147483648\n"), Cause::Overflow, "range");
    assert_silent(found("5000050000\n", "705082705\n"));
    assert_silent(found("7\n", "2147483647\n"));
}

#[test]
fn punctuation_leaves_signs_and_decimal_points_alone() {
    assert_fires(found("1 2 3\n", "1, 2, 3.\n"), Cause::Punctuation, "punctuation");
    assert_silent(found("-5\n", "5\n"));
    assert_silent(found("2.5\n", "25\n"));
}
