//! A few numbered lines of an input, an output or a message.

use seedjudge_core::model::text::{counted, shortened, visible_lines};
use seedjudge_core::model::{Excerpt, Size};
use serde::Serialize;

const LINE_LIMIT: usize = 200;

#[derive(Serialize)]
pub struct Listing {
    pub first_number: usize,
    pub lines: Vec<String>,
    /// Says that there is more, and how much.
    pub rest: Option<String>,
}

impl Listing {
    pub fn of_excerpt(excerpt: &Excerpt, limit: usize) -> Self {
        let mut listing = Self::of_text(&excerpt.bytes, limit);
        listing.first_number = excerpt.lines_before.saturating_add(1);
        if excerpt.starts_mid_line
            && let Some(first) = listing.lines.first_mut()
        {
            first.insert(0, '…');
        }
        if excerpt.is_cut_short() {
            listing.rest = Some(format!("{} in all", Size(excerpt.total_bytes as u64)));
        }
        listing
    }

    pub fn of_text(text: impl AsRef<[u8]>, limit: usize) -> Self {
        let shown = |line: &[u8]| {
            shortened(&visible_lines(line.strip_suffix(b"\n").unwrap_or(line)), LINE_LIMIT)
        };
        let mut all = text.as_ref().split_inclusive(|&byte| byte == b'\n');
        let lines = all.by_ref().take(limit).map(shown).collect();
        let left = all.count();
        Self { first_number: 1, lines, rest: (left > 0).then(|| counted(left, "more line")) }
    }
}
