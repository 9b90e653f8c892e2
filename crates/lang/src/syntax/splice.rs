//! Changing a text in several places at once.

use std::ops::Range;

/// Puts `text` in the place of `bytes`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self { bytes, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// Insertions at one place keep their order. A splice that overlaps an earlier one is left out.
pub fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut ordered: Vec<_> = splices.iter().collect();
    ordered.sort_by_key(|splice| (splice.bytes.start, splice.bytes.end));
    let (mut changed, mut copied) = (String::new(), 0);
    for Splice { bytes, text: new } in ordered {
        if let (Some(kept), Some(_)) = (text.get(copied..bytes.start), text.get(bytes.clone())) {
            changed.extend([kept, new]);
            copied = bytes.end;
        }
    }
    changed + &text[copied..]
}

/// What goes before a piece of text, and what goes after it.
pub type Wrap = (String, String);

/// An outer piece must come before those that it holds.
pub fn wrapped(text: &str, wraps: &[(Range<usize>, Wrap)]) -> String {
    // Where two meet, the inner one closes first, and before the next one opens.
    let closings = wraps.iter().rev().map(|(bytes, wrap)| Splice::insert(bytes.end, &wrap.1));
    let openings = wraps.iter().map(|(bytes, wrap)| Splice::insert(bytes.start, &wrap.0));
    spliced(text, &Vec::from_iter(closings.chain(openings)))
}
