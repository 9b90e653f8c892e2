use super::*;
use serde_json::json;

fn is_same(wanted: Value, found: Value) -> bool {
    is_same_value(&Comparison::default(), &wanted, &found, Language::Python)
}

#[test]
fn values_are_compared_by_what_they_mean() {
    assert!(is_same(json!([true, 2, 0.1, "None"]), json!([1, 2.0, 0.100000001, null])));
    assert!(!is_same(json!(true), json!(2)) && !is_same(json!("1"), json!(1)));
    assert!(!is_same(json!("1.5"), json!(1.5)) && !is_same(json!([1]), json!([1, 1])));
    assert!(!is_same(json!(u64::MAX), json!(u64::MAX - 1)));
    assert!(!is_same(json!({"@opaque": "a pointer"}), json!({"@opaque": "a pointer"})));
    assert!(is_same(json!({"opaque": 1}), json!({"opaque": 1})));
    assert!(is_same(json!(1e20), json!({"@digits": "100000000000000000000"})));
}

#[test]
fn six_decimals_are_enough_and_a_small_number_keeps_its_digits() {
    for (wanted, found) in [(0.333333, 1.0 / 3.0), (0.666666, 2.0 / 3.0), (0.000123, 1.0 / 8100.0)]
    {
        assert!(is_same(json!(wanted), json!(found)), "{wanted}");
    }
    for (wanted, found) in [(0.33333, 1.0 / 3.0), (1e-6, 0.0), (1e-7, 0.0), (6.674e-11, 7e-11)] {
        assert!(!is_same(json!(wanted), json!(found)), "{wanted}");
    }
    assert!(is_same(json!(2), json!(2.0000000000000004)));
    assert!(!is_same(json!(10_000_000), json!(10_000_001.0)));
}

#[test]
fn in_c_a_character_is_a_number() {
    let is_same = |a, b| is_same_value(&Comparison::default(), &a, &b, Language::C);
    assert!(is_same(json!(true), json!(8)) && is_same(json!(false), json!("\0")));
    assert!(is_same(json!("A"), json!(65)) && is_same(json!(65), json!("A")));
    assert!(!is_same(json!(1), json!("1")) && !is_same(json!(true), json!("N")));
}

#[test]
fn a_truth_value_is_no_number_where_both_languages_tell_them_apart() {
    assert!(!is_same(json!(1), json!(true)) && !is_same(json!([0]), json!([false])));
    assert!(!is_same(returned_in(Language::Python, json!(1)), json!(true)));
    assert!(is_same(returned_in(Language::C, json!(1)), json!(true)));
    assert!(!is_same(returned_in(Language::C, json!(0)), json!(true)));
    assert!(is_same_value(&Comparison::default(), &json!(1), &json!(true), Language::C));
    assert_eq!(shown_pair(&json!(1), &json!(true)), ("1".into(), "true".into()));
}

#[test]
fn the_text_none_and_no_value_differ() {
    assert!(!is_same(json!("None"), json!("None")) && !is_same(json!(["None"]), json!(["None"])));
    assert_eq!(shown_pair(&json!("None"), &json!("None")), ("None".into(), "\"None\"".into()));
    assert!(is_same(json!("None"), json!({"@printed": "None"})));
    assert!(is_same(json!({"@text": "None"}), json!("None")));
    for text in [json!("None"), json!({"a": ["None"]}), json!({"@map": [["None", 1]]})] {
        assert!(is_same(returned_in(Language::Python, text.clone()), text));
    }
    assert!(!is_same(returned_in(Language::Python, json!("None")), json!(null)));
}

#[test]
fn kinds_count_only_against_a_reference_in_the_same_language() {
    let (tuple, list) = (json!([{"@tuple": [4, 6]}]), json!([[4, 6]]));
    assert!(is_same(list.clone(), tuple.clone()));
    assert!(is_same(returned_in(Language::Rust, tuple.clone()), list.clone()));
    assert!(is_same(returned_in(Language::Python, tuple.clone()), tuple.clone()));
    assert!(!is_same(returned_in(Language::Python, tuple), list));
}

#[test]
fn a_set_is_sorted_and_a_map_has_no_order() {
    assert!(is_same(json!([2, 10]), json!({"@set": [10, 2]})));
    assert!(!is_same(json!([10, 2]), json!({"@set": [2, 10]})));
    assert!(is_same(json!({"1": "a", "2": "b"}), json!({"@map": [[2.0, "b"], [1.0, "a"]]})));
    assert!(!is_same(json!({"1": "a"}), json!({"@map": [[1, "b"]]})));
    assert!(is_same(json!([[1, "a"]]), json!({"@map": [[1, "a"]]})));
}

#[test]
fn values_that_differ_are_not_shown_alike() {
    let list = json!([4, 6]);
    assert_eq!(shown_pair(&json!({"@tuple": [4, 6]}), &list).0, "(4, 6)");
    assert_eq!(shown_pair(&json!({"@array": [4, 6]}), &list).0, "the array [4, 6]");
    assert_eq!(shown_pair(&json!({"@array": [4, 7]}), &list).0, "[4, 7]");
    assert_eq!(shown_pair(&json!({"@map": {"1": 2}}), &json!({"1": 2})).0, "{1: 2}");
}

fn is_same_as_debug(wanted: Value, text: &str) -> bool {
    is_same_value(&Comparison::default(), &wanted, &json!({"@printed": text}), Language::Rust)
}

#[test]
fn debug_text_is_compared_part_by_part() {
    let of_reference = |text| returned_in(Language::Rust, json!({"@printed": text}));
    let map = r#"{"b": P { x: 2.0 }, "a, \"}": P { x: 0.30000000000000004 }}"#;
    assert!(is_same_as_debug(of_reference(r#"{"a, \"}": P { x: 0.3 }, "b": P { x: 2.0 }}"#), map));
    assert!(is_same_as_debug(json!({"a, \"}": "P { x: 0.3 }", "b": "P { x: 2 }"}), map));
    assert!(!is_same_as_debug(json!({"a, \"}": "P { x: 2 }", "b": "P { x: 0.3 }"}), map));
    assert!(is_same_as_debug(json!(["1/2", "3", "\n\u{7f}"]), r#"[1/2, 3, "\n\u{7f}"]"#));
    for (wanted, found) in [
        ("Ok(0.3)", "Err(0.3)"),
        ("Ok(0.3)", "Ok(0.31)"),
        ("Ok(1)", "Ok(true)"),
        ("[A, B]", "[B, A]"),
        ("{A, A}", "{A, B}"),
        ("{A}", "{A, B}"),
        ("P { x: 1, y: 2 }", "P { x: 2, y: 1 }"),
        (r#"Ok("0.3")"#, r#"Ok("0.30000001")"#),
        (r#"Ok("{1, 2}")"#, r#"Ok("{2, 1}")"#),
        ("Ok(100000000000000000000)", "Ok(100000000000000000001)"),
    ] {
        assert!(!is_same_as_debug(json!(wanted), found), "{found}");
        assert!(!is_same_as_debug(of_reference(wanted), found), "{found}");
    }
    assert!(!is_same_as_debug(json!(3), "Err(3)"));
    assert!(!is_same_as_debug(json!(3), &format!("{}3{}", "Ok(".repeat(5000), ")".repeat(5000))));
    let in_python = |it| is_same(of_reference("Ok([0.3])"), it);
    assert!(in_python(json!([0.1 + 0.2])) && !in_python(json!([0.4])));
}

#[test]
fn any_debug_text_is_itself_and_no_longer_one() {
    let pieces = ["(", ")", "[", "]", "{", "}", "\"", "'", "\\", ",", ":", "é", "Ok", "1", "\\u{"];
    let mut seed = 1_u64;
    for length in 0..5000 {
        let mut piece = |_| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
            pieces[(seed >> 33) as usize % pieces.len()]
        };
        let text: String = (0..length % 9).map(&mut piece).collect();
        assert!(is_same_as_debug(json!(text), &text));
        assert!(!is_same_as_debug(json!(format!("[{text}]")), &format!("[{text}, X]")), "{text}");
    }
}

#[test]
fn only_what_could_be_right_is_in_doubt() {
    let is_in_doubt = |a, b| may_be_same_value(&Comparison::default(), &a, &b, Language::Python);
    let (object, endless) = (json!({"@opaque": "an object"}), json!({"@unfinished": "many"}));
    assert!(is_in_doubt(json!([1, "a"]), json!([1, object])));
    assert!(!is_in_doubt(json!([2, "a"]), json!([1, object])));
    assert!(!is_in_doubt(json!("None"), object.clone()) && !is_in_doubt(json!(1), object));
    assert!(is_in_doubt(json!(vec![0; MOST_YIELDED + 1]), endless.clone()));
    assert!(!is_in_doubt(json!([0]), endless));
}
