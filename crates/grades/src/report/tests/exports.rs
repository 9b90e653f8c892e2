use super::{all_formats, sample, seeded, text};
use crate::report::{csv, gradescope, json, junit};
use proptest::prelude::*;
use seedjudge_core::model::Gradebook;
use seedjudge_core::stored_gradebook::parse;
use serde_json::Value;

fn results(gradebook: &Gradebook) -> Value {
    serde_json::from_slice(&gradescope(gradebook, false).unwrap()).unwrap()
}

#[test]
fn csv_of_the_class() {
    insta::assert_snapshot!(text(csv(&sample::gradebook())).strip_prefix('\u{feff}').unwrap());
}

#[test]
fn no_cell_is_a_formula_whichever_separator_a_spreadsheet_expects() {
    for name in ["=A1", "+1", "-1", "@SUM(A1)", " =A1", "\t=A1", "\r=A1", "x;=A1", "x\n=A1"] {
        let mut gradebook = sample::only("ada");
        gradebook.problems[0].submissions[0].name = name.into();
        let csv = text(csv(&gradebook));
        let mut cells = csv.split([',', ';', '\t', '\n']).map(|it| it.trim_matches([' ', '"']));
        assert!(!cells.any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{csv}");
    }
}

#[test]
fn junit_of_each_kind_of_outcome() {
    let mut gradebook = sample::gradebook();
    let kept = ["=1+1", "dev", "fay", "gus"];
    gradebook.problems[0].submissions.retain(|grade| kept.contains(&grade.id.as_str()));
    insta::assert_snapshot!(text(junit(&gradebook, false)));
}

#[test]
fn junit_holds_no_character_that_xml_forbids() {
    let mut gradebook = sample::only("ada");
    gradebook.problems[0].submissions[0].name = "a\u{fffe}\u{ffff}\0b".into();
    assert!(text(junit(&gradebook, false)).contains("a\u{fffd}\u{fffd}\\0b"));
}

#[test]
fn gradescopes_tests_add_up_to_the_score_that_counts() {
    let mut gradebook = sample::only("70123");
    gradebook.problems.extend(sample::only("70123").problems);
    let results = results(&gradebook);
    let tests = results["tests"].as_array().unwrap();
    let sum = |key| tests.iter().filter_map(|test| test[key].as_f64()).sum::<f64>();
    assert_eq!(
        (results["score"].as_f64(), sum("score"), sum("max_score")),
        (Some(180.0), 180.0, 200.0)
    );
    assert!(tests.iter().chain([&results]).all(|it| it["output_format"] == "text"));
}

#[test]
fn gradescope_gets_no_score_at_all_for_what_was_not_judged() {
    let mut gradebook = sample::only("gus");
    gradebook.problems.extend(sample::only("ada").problems);
    gradebook.problems[1].submissions[0].id = "gus".into();
    let results = results(&gradebook).to_string();
    assert!(!results.contains("\"score\"") && results.contains("This is not a zero"), "{results}");
}

#[test]
fn gradescope_refuses_a_whole_class() {
    let error = gradescope(&sample::gradebook(), false).unwrap_err();
    assert_eq!(error.to_string(), "--gradescope is for one student, and there are 9");
}

#[test]
fn a_gradebook_reads_back_however_an_editor_saved_it() {
    let gradebook = sample::gradebook();
    let saved = format!("\u{feff}{}", text(json(&gradebook)).replace('\n', "\r\n"));
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [json(&gradebook), saved.into_bytes(), utf16] {
        assert_eq!(parse("g.json".as_ref(), &bytes).unwrap(), gradebook);
    }
}

#[test]
fn results_that_do_not_line_up_with_the_cases_are_refused() {
    let mut gradebook = sample::only("echo");
    gradebook.problems[0].submissions[0].cases.reverse();
    let error = parse("g.json".as_ref(), &json(&gradebook)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "g.json: the cases of `echo` are not those of the problem `battle`"
    );
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) => vec![value],
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_stored_gradebook_makes_a_report_panic() {
    let stored = serde_json::to_value(sample::only("bo")).unwrap();
    let mut accepted = 0;
    for index in 0..numbers(&mut stored.clone()).len() {
        for extreme in [Value::from(0), u64::MAX.into(), (-1e308).into()] {
            let mut damaged = stored.clone();
            *numbers(&mut damaged)[index] = extreme;
            if let Ok(gradebook) = parse("g.json".as_ref(), damaged.to_string().as_bytes()) {
                accepted += usize::from(!all_formats(&gradebook).is_empty());
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_gradebook_is_read_or_refused_by_name(at: prop::sample::Index, junk: Vec<u8>) {
        let mut bytes = json(&sample::only("bo"));
        let at = at.index(bytes.len());
        bytes.splice(at..=at, junk.into_iter().take(3));
        if let Err(error) = parse("g.json".as_ref(), &bytes) {
            prop_assert!(error.to_string().starts_with("g.json:") && error.hint().is_some());
        }
    }
}
