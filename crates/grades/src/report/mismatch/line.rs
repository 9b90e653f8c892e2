//! A line made visible, with its differences marked.

use super::marks::Marks;
use super::window::RawLine;
use seedjudge_core::model::text::visible;
use serde::Serialize;
use std::ops::Range;

const LINE_LIMIT: usize = 100;
/// How much of a long line is shown before its first mark.
const LEAD: usize = 30;

#[derive(Debug, Serialize)]
pub struct Line {
    pub number: usize,
    /// Safe to show. Empty for a blank line.
    pub spans: Vec<Span>,
}

#[derive(Debug, Serialize)]
pub struct Span {
    pub text: String,
    pub marked: bool,
}

/// The line, bounded and visible. A character is marked if any of its bytes is.
pub fn shown(line: RawLine, marks: &Marks) -> Line {
    let characters = characters(line.bytes);
    let focus =
        marks.first().map_or(0, |mark| characters.partition_point(|at| at.end <= mark.start));
    let latest_start = characters.len().saturating_sub(LINE_LIMIT);
    let start = if latest_start == 0 || focus < LINE_LIMIT - LEAD { 0 } else { focus - LEAD };
    let end = characters.len().min(start + LINE_LIMIT);
    let blank_from = if line.end_cut { usize::MAX } else { line.bytes.trim_ascii_end().len() };

    let blank = |part| line.bytes.get(part).is_none_or(|it: &[u8]| it.trim_ascii().is_empty());

    let mut spans = Vec::new();
    if start > 0 || line.start_cut {
        push(&mut spans, "…", false);
    }
    for at in &characters[start..end] {
        let mark = marks.iter().find(|mark| mark.start.max(at.start) < mark.end.min(at.end));
        let marked = mark.is_some();
        let at_edge = |mark: &Range<usize>| blank(mark.start..at.start) || blank(at.end..mark.end);
        match &line.bytes[at.clone()] {
            b"\n" if !marked => {}
            b" " if mark.is_some_and(at_edge) || at.start >= blank_from => {
                push(&mut spans, "·", marked)
            }
            // Or a printed backslash and `t` would look like the tab that was wanted.
            b"\\" if marked => push(&mut spans, r"\\", marked),
            bytes => push(&mut spans, &visible(bytes), marked),
        }
    }
    if end < characters.len() || line.end_cut {
        push(&mut spans, "…", false);
    }
    Line { number: line.number, spans }
}

/// The range of each character, and of each byte that is not UTF-8.
fn characters(bytes: &[u8]) -> Vec<Range<usize>> {
    let lengths = bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(char::len_utf8).chain(chunk.invalid().iter().map(|_| 1))
    });
    let range = |end: &mut usize, length| {
        *end += length;
        Some(*end - length..*end)
    };
    lengths.scan(0, range).collect()
}

fn push(spans: &mut Vec<Span>, text: &str, marked: bool) {
    match spans.last_mut() {
        Some(last) if last.marked == marked => last.text += text,
        _ => spans.push(Span { text: text.into(), marked }),
    }
}
