//! A Rust value that is known only by its `Debug` text, compared part by part.

use super::debug_text::{Group, entry, scalar};
use super::kind::{Kind, kind_of};
use super::{Equality, entries};
use crate::model::Language;
use serde_json::Value;
use std::collections::VecDeque;

/// What lies deeper is compared as text, which bounds the stack and the time.
const MOST_DEPTH: usize = 200;

impl Equality<'_> {
    pub(super) fn holds_of_debug(&self, value: &Value, text: &str, depth: usize) -> bool {
        let (kind, inside) = kind_of(value);
        if kind.is_opaque() {
            return self.trusts(kind, &text.into());
        }
        let may_be_text = kind == Kind::Printed || !self.kinds_count;
        if may_be_text && inside.as_str().is_some_and(|it| self.prints_alike(it, text, depth)) {
            return true;
        }
        if self.kinds_count || depth > MOST_DEPTH {
            return false;
        }
        if let Some(scalar) = scalar(text) {
            return kind != Kind::Printed && self.holds(value, &scalar);
        }
        let Some(Group { name, bracket, mut items }) = Group::of(text) else { return false };
        let holds = |value: &Value, text: &str| self.holds_of_debug(value, text, depth + 1);
        if !name.is_empty() {
            return matches!((name, &items[..]), ("Some" | "Ok", &[item]) if holds(value, item));
        }
        if bracket != '{' {
            return inside.as_array().is_some_and(|values| in_turn(values, &items, holds));
        }
        items.sort_unstable();
        match (entries(kind, inside), inside) {
            (Some(entries), _) => in_any_order(entries.iter(), items, |(key, value), item| {
                entry(item).is_some_and(|(k, v)| holds(&key.as_str().into(), k) && holds(value, v))
            }),
            (_, Value::Array(values)) => {
                in_any_order(values.iter(), items, |value, item| match entry(item) {
                    Some((k, v)) => holds(value, &format!("({k}, {v})")),
                    None => holds(value, item),
                })
            }
            _ => false,
        }
    }

    fn prints_alike(&self, wanted: &str, found: &str, depth: usize) -> bool {
        if wanted == found || (self.comparison.ignore_case && wanted.eq_ignore_ascii_case(found)) {
            return true;
        }
        if let (Some(a @ Value::Number(_)), Some(b)) = (scalar(wanted), scalar(found)) {
            return b.is_number() && self.holds(&a, &b);
        }
        let Some((mut a, mut b)) = Group::of(wanted).zip(Group::of(found)) else { return false };
        if depth > MOST_DEPTH || (a.name, a.bracket) != (b.name, b.bracket) {
            return false;
        }
        let alike = |a: &str, b: &str| self.prints_alike(a, b, depth + 1);
        if a.bracket != '{' {
            return in_turn(&a.items, &b.items, |a, b| alike(a, b));
        }
        a.items.sort_unstable();
        b.items.sort_unstable();
        in_any_order(a.items.into_iter(), b.items, |a, b| match entry(a).zip(entry(b)) {
            Some((a, b)) => alike(a.0, b.0) && alike(a.1, b.1),
            None => alike(a, b),
        })
    }

    /// The `Debug` text of this side, if its language reports such text.
    pub(super) fn debug_text(value: &Value, language: Option<Language>) -> Option<&str> {
        let (kind, inside) = kind_of(value);
        if kind == Kind::Printed && language?.prints_debug_text() { inside.as_str() } else { None }
    }
}

fn in_turn<T>(wanted: &[T], found: &[&str], holds: impl Fn(&T, &str) -> bool) -> bool {
    wanted.len() == found.len() && wanted.iter().zip(found).all(|(a, b)| holds(a, b))
}

/// Quick where the two are in nearly the same order.
fn in_any_order<T: Copy>(
    mut wanted: impl ExactSizeIterator<Item = T>,
    found: Vec<&str>,
    holds: impl Fn(T, &str) -> bool,
) -> bool {
    let mut left = VecDeque::from(found);
    wanted.len() == left.len()
        && wanted
            .all(|a| left.iter().position(|b| holds(a, b)).and_then(|at| left.remove(at)).is_some())
}
