//! A function's result against the value that it should have.

use crate::model::Comparison;
use crate::model::text::{shortened, visible};
use serde_json::Value;

/// So that a `float` of 0.1 is 0.1, and the order of a sum does not matter.
const USUAL_TOLERANCE: f64 = 1e-6;

/// `any_number_is_true` is for C and C++, where a test may return any number but 0.
pub fn is_same_value(
    comparison: &Comparison,
    wanted: &Value,
    found: &Value,
    any_number_is_true: bool,
) -> bool {
    let is_same = |wanted, found| is_same_value(comparison, wanted, found, any_number_is_true);
    match (wanted, found) {
        _ if is_opaque(wanted) || is_opaque(found) => false,
        (Value::Bool(wanted), Value::Number(found)) if any_number_is_true => {
            *wanted == (found.as_f64() != Some(0.0))
        }
        (Value::Bool(flag), Value::Number(number)) | (Value::Number(number), Value::Bool(flag)) => {
            number.as_f64() == Some(f64::from(*flag))
        }
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            let [a, b] = [a, b].map(|number| number.as_f64().unwrap_or(f64::NAN));
            let given = (comparison.absolute_tolerance, comparison.relative_tolerance);
            let (absolute, relative) = match given {
                (None, None) if wanted.is_f64() => (USUAL_TOLERANCE.powi(2), USUAL_TOLERANCE),
                (absolute, relative) => (absolute.unwrap_or(0.0), relative.unwrap_or(0.0)),
            };
            (a - b).abs() <= absolute.max(relative * a.abs())
        }
        (Value::String(a), Value::String(b)) if comparison.ignore_case => a.eq_ignore_ascii_case(b),
        // TOML has no null.
        (Value::String(name), Value::Null) => name == NOTHING,
        (Value::String(digits), Value::Number(number)) if !number.is_i64() => {
            *digits == number.to_string()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => wanted == found,
    }
}

/// What a problem file writes for a null pointer, `None` or no value.
pub const NOTHING: &str = "None";

/// A harness reports a pointer or an object, whose contents it cannot know, in this way.
pub fn is_opaque(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(is_opaque),
        _ => value.get("opaque").is_some(),
    }
}

/// As a message shows it. A 0 or a 1 reads as a truth value beside one.
pub fn shown_value(value: &Value, beside: &Value) -> String {
    let text = match value {
        Value::Null => NOTHING.to_owned(),
        Value::String(name) if name == NOTHING && !beside.is_null() => name.clone(),
        Value::Number(_) if beside.is_boolean() && (value == 0 || value == 1) => {
            (value == 1).to_string()
        }
        _ => value["opaque"].as_str().map_or_else(|| spaced(value), str::to_owned),
    };
    shortened(&visible(text), 120)
}

fn spaced(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().take(60).map(spaced).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn values_are_compared_by_what_they_mean() {
        let is_same = |wanted, found| is_same_value(&Comparison::default(), &wanted, &found, false);
        assert!(is_same(json!([true, 2, 0.1, "None"]), json!([1, 2.0, 0.100000001, null])));
        assert!(!is_same(json!(true), json!(2)) && !is_same(json!("1"), json!(1)));
        assert!(!is_same(json!(10_000_000), json!(10_000_001.0)));
        assert!(
            !is_same(json!(1e-7), json!(0.0)) && !is_same(json!(u64::MAX), json!(u64::MAX - 1))
        );
        assert!(!is_same(json!([1]), json!([1, 1])));
        assert!(!is_same(json!({"opaque": "a pointer"}), json!({"opaque": "a pointer"})));
        assert!(is_same_value(&Comparison::default(), &json!(true), &json!(8), true));
    }
}
