//! When two spellings of an id or a name are the same.

use seedjudge_core::intake::{Row, fold};
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// An id without what people and spreadsheets change: case, leading zeros, an address's domain.
pub fn loosely(id: &str) -> String {
    id.split('@').next().unwrap_or(id).trim_start_matches('0').to_lowercase()
}

/// The same for `Ana Silva`, `Silva, Aná` and Canvas's `silvaana`.
pub fn name_key(name: &str) -> String {
    let folded = fold(&name.nfd().collect::<String>());
    // `123` is not `231`.
    if folded.contains(|c: char| c.is_ascii_digit()) {
        return folded;
    }
    let rotations = folded.char_indices().take(100).map(|(at, _)| [&folded[at..], &folded[..at]]);
    rotations.map(|parts| parts.concat()).min().unwrap_or_default()
}

/// Under a translated title, an email address is still known by its form.
pub fn address_in(row: &Row) -> Option<&str> {
    row.filled().find(|cell| cell.contains('@') && !cell.contains(char::is_whitespace))
}

/// Each key's index, or None for a key that occurs twice.
pub fn unambiguous(keys: impl Iterator<Item = String>) -> HashMap<String, Option<usize>> {
    let mut indices = HashMap::new();
    for (index, key) in keys.enumerate() {
        indices.entry(key).and_modify(|found| *found = None).or_insert(Some(index));
    }
    indices
}
