//! A function's result against the value that it should have.

mod debug;
mod debug_text;
mod kind;
mod shown;
#[cfg(test)]
mod tests;

pub use kind::{is_opaque, returned_in};
pub use shown::{shown_pair, shown_value};

use crate::model::{Comparison, Language};
use kind::{Kind, MOST_YIELDED, as_pair, kind_of, language_of};
use serde_json::{Number, Value};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// What a problem file writes for a null pointer, `None` or no value.
pub const NOTHING: &str = "None";

/// So that a `float` of 0.1 is 0.1, and the order of a sum does not matter.
const USUAL_TOLERANCE: f64 = 1e-6;
/// Below this, a millionth would hide a wrong digit among the first three.
const SMALL: f64 = 1e-3;
/// What rounding leaves of a result that should be 0.
const NOISE: f64 = 1e-12;

/// `language` is that of the program that returned `found`.
pub fn is_same_value(
    comparison: &Comparison,
    wanted: &Value,
    found: &Value,
    language: Language,
) -> bool {
    Equality::new(comparison, wanted, language).holds(language_of(wanted).1, found)
}

/// Whether all is right that can be seen of `found`, and what cannot be seen could be right too.
pub fn may_be_same_value(
    comparison: &Comparison,
    wanted: &Value,
    found: &Value,
    language: Language,
) -> bool {
    let equality = Equality { trusts_opaque: true, ..Equality::new(comparison, wanted, language) };
    equality.holds(language_of(wanted).1, found)
}

struct Equality<'a> {
    comparison: &'a Comparison,
    /// A problem file, or another language, has no way to ask for a tuple and not a list.
    kinds_count: bool,
    language: Language,
    of_reference: Option<Language>,
    trusts_opaque: bool,
}

impl<'a> Equality<'a> {
    fn new(comparison: &'a Comparison, wanted: &Value, language: Language) -> Self {
        let of_reference = language_of(wanted).0;
        Self {
            comparison,
            kinds_count: of_reference == Some(language),
            language,
            of_reference,
            trusts_opaque: false,
        }
    }

    /// An object may hold text or a collection. It is no number, truth value or `None`.
    fn trusts(&self, found: Kind, wanted: &Value) -> bool {
        self.trusts_opaque
            && match (found, wanted) {
                (Kind::Opaque, Value::String(text)) => text != NOTHING,
                (Kind::Opaque, _) => wanted.is_array() || wanted.is_object(),
                (Kind::Unfinished, Value::Array(items)) => items.len() > MOST_YIELDED,
                _ => false,
            }
    }

    fn holds(&self, wanted: &Value, found: &Value) -> bool {
        if let Some(text) = Self::debug_text(found, Some(self.language)) {
            return self.holds_of_debug(wanted, text, 0);
        }
        if let Some(text) = Self::debug_text(wanted, self.of_reference) {
            return self.holds_of_debug(found, text, 0);
        }
        let ((wanted_kind, wanted), (found_kind, found)) = (kind_of(wanted), kind_of(found));
        let is_any = |kind| wanted_kind == kind || found_kind == kind;
        match (wanted, found) {
            _ if wanted_kind.is_opaque() => false,
            _ if found_kind.is_opaque() => self.trusts(found_kind, wanted),
            (Value::Number(a), Value::String(b)) if found_kind == Kind::Digits => {
                b.parse().is_ok_and(|b| a.is_f64() && self.is_near(as_float(a), b, true))
            }
            _ if wanted_kind == Kind::Text => self.holds_of_text(wanted, found),
            // An object may print so, as a member of an enumeration does.
            (Value::String(name), _) if name == NOTHING && wanted_kind == Kind::Plain => {
                found.is_null() || (found_kind == Kind::Printed && wanted == found)
            }
            _ if self.kinds_count && wanted_kind != found_kind => false,
            _ if wanted.is_object() || found.is_object() || wanted_kind == Kind::Map => {
                let maps = entries(wanted_kind, wanted).zip(entries(found_kind, found));
                maps.is_some_and(|(a, b)| self.holds_of_maps(&a, &b, is_any(Kind::Map)))
            }
            (Value::Array(a), Value::Array(b)) => {
                let holds_sorted = || {
                    let (a, b) = (in_order(wanted_kind, a), in_order(found_kind, b));
                    a.into_iter().zip(b).all(|(a, b)| self.holds(a, b))
                };
                a.len() == b.len()
                    && (a.iter().zip(b).all(|(a, b)| self.holds(a, b))
                        || (is_any(Kind::Set) && holds_sorted()))
            }
            _ => self.holds_of_scalars(wanted, found),
        }
    }

    fn holds_of_maps(&self, wanted: &Entries, found: &Entries, has_number_keys: bool) -> bool {
        let entry = |key: &str| {
            found.get(key).or_else(|| {
                // The keys 1 and 1.0 are one.
                let number: f64 = key.parse().ok().filter(|_| has_number_keys)?;
                found.iter().find(|(other, _)| other.parse() == Ok(number)).map(|(_, it)| it)
            })
        };
        wanted.len() == found.len()
            && wanted.iter().all(|(key, a)| entry(key).is_some_and(|b| self.holds(a, b)))
    }

    fn holds_of_text(&self, wanted: &Value, found: &Value) -> bool {
        match (wanted, found) {
            (Value::String(a), Value::String(b)) if self.comparison.ignore_case => {
                a.eq_ignore_ascii_case(b)
            }
            _ => wanted == found,
        }
    }

    fn holds_of_scalars(&self, wanted: &Value, found: &Value) -> bool {
        let is_loose = self.language.has_loose_scalars();
        let may_mean_truth = is_loose || self.of_reference.is_some_and(Language::has_loose_scalars);
        match (wanted, found) {
            (Value::Bool(_) | Value::Number(_), Value::String(text)) if is_loose => {
                // Only a control character: a text such as "no" must not pass for true.
                let is_meant = |code: u8| wanted.is_number() || code.is_ascii_control();
                matches!(*text.as_bytes(), [code] if is_meant(code) && self.holds(wanted, &code.into()))
            }
            (Value::String(text), Value::Number(code)) if is_loose && text.len() == 1 => {
                code.as_u64() == Some(text.as_bytes()[0].into())
            }
            (Value::Bool(wanted), Value::Number(found)) if is_loose => {
                *wanted == (as_float(found) != 0.0)
            }
            (Value::Bool(flag), Value::Number(number)) => as_float(number) == f64::from(*flag),
            (Value::Number(number), Value::Bool(flag)) => {
                may_mean_truth && as_float(number) == f64::from(*flag)
            }
            (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
                self.is_near(as_float(a), as_float(b), a.is_f64())
            }
            // TOML has no number past 63 bits.
            (Value::String(digits), Value::Number(number)) if number.is_u64() => {
                !number.is_i64() && *digits == number.to_string()
            }
            _ => self.holds_of_text(wanted, found),
        }
    }

    fn is_near(&self, wanted: f64, found: f64, is_real_wanted: bool) -> bool {
        let (error, size) = ((wanted - found).abs(), wanted.abs());
        match (self.comparison.absolute_tolerance, self.comparison.relative_tolerance) {
            (None, None) => {
                let has_six_decimals = format!("{wanted:.6}").parse() == Ok(wanted);
                let is_small = size < SMALL && !has_six_decimals;
                error < if is_small { NOISE } else { USUAL_TOLERANCE }
                    || (is_real_wanted && error <= USUAL_TOLERANCE * size)
            }
            (absolute, relative) => {
                error <= absolute.unwrap_or(0.0).max(relative.unwrap_or(0.0) * size)
            }
        }
    }
}

fn as_float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}

/// By the text of each key.
type Entries<'a> = BTreeMap<String, &'a Value>;

fn entries(kind: Kind, value: &Value) -> Option<Entries<'_>> {
    let key = |key: &Value| match kind_of(key) {
        (Kind::Plain | Kind::Text, Value::String(text)) => text.clone(),
        _ => shown::spelt(key, false),
    };
    match value {
        Value::Object(entries) => Some(entries.iter().map(|(key, it)| (key.clone(), it)).collect()),
        Value::Array(pairs) if kind == Kind::Map => {
            Some(pairs.iter().map(as_pair).map(|(first, it)| (key(first), it)).collect())
        }
        _ => None,
    }
}

#[derive(PartialEq, PartialOrd)]
enum SortKey<'a> {
    Number(f64),
    Text(&'a str),
    List(Vec<SortKey<'a>>),
    Other(String),
}

fn sort_key(value: &Value) -> SortKey<'_> {
    match kind_of(value).1 {
        Value::Number(number) => SortKey::Number(as_float(number)),
        Value::String(text) => SortKey::Text(text),
        Value::Array(items) => SortKey::List(items.iter().map(sort_key).collect()),
        other => SortKey::Other(other.to_string()),
    }
}

/// A set is sorted, and any other collection keeps its order.
fn in_order(kind: Kind, items: &[Value]) -> Vec<&Value> {
    let mut keyed: Vec<_> = items.iter().map(|item| (sort_key(item), item)).collect();
    if kind == Kind::Set {
        // JSON has no NaN, so any two keys have an order.
        keyed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    }
    keyed.into_iter().map(|(_, item)| item).collect()
}
