//! What a value's JSON says of the type that carried it.
//!
//! JSON has one kind of list, so a harness wraps any other in a table of one key: `{"@tuple": [4, 6]}`.
//! A reference's answer is wrapped in the same way in its language, so a bundle keeps both.

use super::NOTHING;
use crate::model::Language;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A scalar, a list, or a map whose keys are text.
    Plain,
    Tuple,
    Set,
    /// Java's, which is equal to no `List`.
    Array,
    /// Any other that is equal to no list, such as Python's `deque` or an iterator.
    Sequence,
    /// With keys that need not be text. It holds a table, or a list of pairs.
    Map,
    /// The digits of a whole number that is too large for 64 bits.
    Digits,
    /// The text "None", which unwrapped stands for no value.
    Text,
    /// How an object prints.
    Printed,
    /// Words for a pointer or an object, whose contents a harness cannot know.
    Opaque,
    /// Words for an iterator that had not ended after [`MOST_YIELDED`] items.
    Unfinished,
    /// Words for a function, which was returned and not called.
    Function,
}

/// The runtimes name this as well.
pub const MOST_YIELDED: usize = 100_000;

impl Kind {
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Opaque | Self::Unfinished | Self::Function)
    }
}

const TAGS: [(&str, Kind); 11] = [
    ("tuple", Kind::Tuple),
    ("set", Kind::Set),
    ("array", Kind::Array),
    ("sequence", Kind::Sequence),
    ("map", Kind::Map),
    ("digits", Kind::Digits),
    ("text", Kind::Text),
    ("printed", Kind::Printed),
    ("opaque", Kind::Opaque),
    ("unfinished", Kind::Unfinished),
    ("function", Kind::Function),
];

fn tag_of(value: &Value) -> Option<(&str, &Value)> {
    let (key, inside) = value.as_object().filter(|it| it.len() == 1)?.iter().next()?;
    Some((key.strip_prefix('@')?, inside))
}

pub fn kind_of(value: &Value) -> (Kind, &Value) {
    let known = |(tag, inside)| Some((TAGS.iter().find(|(name, _)| *name == tag)?.1, inside));
    tag_of(value).and_then(known).unwrap_or((Kind::Plain, value))
}

pub fn as_pair(value: &Value) -> (&Value, &Value) {
    let items = kind_of(value).1;
    (&items[0], &items[1])
}

/// What a reference in this language returned. A scalar is the same in every language, but for a
/// 0 or a 1 that may stand for a truth value.
pub fn returned_in(language: Language, mut value: Value) -> Value {
    mark_text(&mut value);
    let may_be_truth = language.has_loose_scalars() && matches!(value.as_u64(), Some(0 | 1));
    if value.is_array() || value.is_object() || may_be_truth {
        json!({ format!("@{}", language.id()): value })
    } else {
        value
    }
}

fn mark_text(value: &mut Value) {
    let is_printed = kind_of(value).0 == Kind::Printed;
    match value {
        Value::String(text) if text == NOTHING => *value = json!({ "@text": NOTHING }),
        Value::Array(items) => items.iter_mut().for_each(mark_text),
        Value::Object(entries) if !is_printed => entries.values_mut().for_each(mark_text),
        _ => {}
    }
}

/// The language that [`returned_in`] wrapped a value in, and the value.
pub fn language_of(value: &Value) -> (Option<Language>, &Value) {
    let known = |(tag, inside)| Some((Language::all().find(|it| it.id() == tag)?, inside));
    tag_of(value).and_then(known).map_or((None, value), |(it, inside)| (Some(it), inside))
}

pub fn is_opaque(value: &Value) -> bool {
    match kind_of(value) {
        (kind, _) if kind.is_opaque() => true,
        (_, Value::Array(items)) => items.iter().any(is_opaque),
        (_, Value::Object(entries)) => entries.values().any(is_opaque),
        _ => false,
    }
}
