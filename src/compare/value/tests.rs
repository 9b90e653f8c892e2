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
    assert_eq!(shown_value(&json!({"@tuple": [4, 6]}), &list), "(4, 6)");
    assert_eq!(shown_value(&json!({"@array": [4, 6]}), &list), "the array [4, 6]");
    assert_eq!(shown_value(&json!({"@array": [4, 7]}), &list), "[4, 7]");
    assert_eq!(shown_value(&json!({"@map": {"1": 2}}), &json!({"1": 2})), "{1: 2}");
}
