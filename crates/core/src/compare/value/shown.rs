//! A value as a message shows it.

use super::NOTHING;
use super::kind::{Kind, as_pair, kind_of, language_of};
use crate::model::text::{shortened, visible};
use serde_json::Value;

const MOST_CHARACTERS: usize = 120;

/// A 0 or a 1 reads as a truth value beside one, and values that look alike get their kinds' names.
pub fn shown_pair(wanted: &Value, found: &Value) -> (String, String) {
    (shown(wanted, found, true), shown(found, wanted, false))
}

/// A value that a case wants.
pub fn shown_value(value: &Value) -> String {
    shown(value, value, true)
}

fn shown(value: &Value, beside: &Value, is_wanted: bool) -> String {
    let (value, beside) = (language_of(value).1, language_of(beside).1);
    let as_null = |it: &Value| if is_wanted && it == NOTHING { Value::Null } else { it.clone() };
    let value = &match value {
        Value::Array(items) => items.iter().map(as_null).collect(),
        scalar => as_null(scalar),
    };
    let text = match value {
        Value::Number(_) if beside.is_boolean() && (value == 0 || value == 1) && !is_wanted => {
            (value == 1).to_string()
        }
        _ => spelt(value, value != beside && spelt(value, false) == spelt(beside, false)),
    };
    shortened(&visible(text), MOST_CHARACTERS)
}

pub fn spelt(value: &Value, names_kinds: bool) -> String {
    let inner = |item| spelt(item, names_kinds);
    let (kind, value) = kind_of(value);
    let items = match (kind, value) {
        (_, Value::Null) => return NOTHING.to_owned(),
        (_, Value::String(text)) if !matches!(kind, Kind::Plain | Kind::Text) => {
            return text.clone();
        }
        (Kind::Map, Value::Array(pairs)) => listed(
            pairs.iter().map(as_pair).map(|(key, it)| format!("{}: {}", inner(key), inner(it))),
        ),
        (_, Value::Array(items)) => listed(items.iter().map(inner)),
        (Kind::Map, Value::Object(entries)) => {
            listed(entries.iter().map(|(key, it)| format!("{key}: {}", inner(it))))
        }
        (_, Value::Object(entries)) => listed(
            entries.iter().map(|(key, it)| format!("{}: {}", Value::from(&**key), inner(it))),
        ),
        _ => return value.to_string(),
    };
    match kind {
        Kind::Tuple => format!("({items})"),
        Kind::Set if names_kinds => format!("the set {{{items}}}"),
        Kind::Array if names_kinds => format!("the array [{items}]"),
        Kind::Sequence if names_kinds => format!("a sequence [{items}] that is not a list"),
        _ if value.is_object() || matches!(kind, Kind::Set | Kind::Map) => format!("{{{items}}}"),
        _ => format!("[{items}]"),
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    // More would not fit, at two characters for each gap.
    items.take(MOST_CHARACTERS / 2).collect::<Vec<_>>().join(", ")
}
