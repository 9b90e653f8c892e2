//! A failure's evidence as text: each line behind its label and its number.

use crate::report::colour::{DIM, GREEN, PLAIN, RED, paint};
use crate::report::mismatch::{Line, Mismatch, Row, Span};
use crate::report::view::{Exhibits, Listing};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

const LABEL_WIDTH: usize = "expected".len();

#[derive(Default)]
struct Entry {
    label: &'static str,
    style: Style,
    number: Option<usize>,
    text: String,
}

impl Entry {
    fn aside(text: &str) -> Self {
        Self { text: paint(DIM, text), ..Self::default() }
    }
}

pub fn block(exhibits: &Exhibits, command: Option<&str>) -> String {
    let mut entries = listing("input", &exhibits.input);
    entries.extend(exhibits.mismatch.iter().flat_map(mismatch));
    for (label, exhibit) in [
        ("printed", &exhibits.output),
        ("stderr", &exhibits.stderr),
        ("checker", &exhibits.judge_message),
    ] {
        entries.extend(exhibit.iter().flat_map(|exhibit| listing(label, exhibit)));
    }
    let digits =
        entries.iter().filter_map(|entry| entry.number).max().unwrap_or(0).to_string().len();
    let line = |entry: &Entry| {
        let label = paint(entry.style, format!("{:LABEL_WIDTH$}", entry.label));
        let number = entry.number.map(|number| number.to_string()).unwrap_or_default();
        let space = if entry.text.is_empty() { "" } else { " " };
        format!("    {label} {}{space}{}\n", paint(DIM, format!("{number:>digits$} |")), entry.text)
    };
    let repeat = command.map(|command| format!("    repeat: {command}\n"));
    entries.iter().map(line).chain(repeat).collect()
}

fn listing(label: &'static str, listing: &Listing) -> Vec<Entry> {
    let entry = |(index, line): (usize, &String)| Entry {
        number: listing.first_number.checked_add(index),
        text: line.clone(),
        ..Entry::default()
    };
    let mut entries: Vec<_> = listing.lines.iter().enumerate().map(entry).collect();
    entries.extend(listing.rest.as_ref().map(|rest| Entry::aside(&format!("… {rest}"))));
    if entries.is_empty() {
        entries.push(Entry::aside("(nothing)"));
    }
    entries[0].label = label;
    entries
}

fn mismatch(mismatch: &Mismatch) -> Vec<Entry> {
    let mut entries = Vec::new();
    for row in &mismatch.rows {
        match row {
            Row::Gap => entries.push(Entry::aside("…")),
            Row::Same { output, .. } => {
                let text: String = output.spans.iter().map(|span| span.text.as_str()).collect();
                let number = Some(output.number);
                entries.push(Entry { label: "both", style: DIM, number, ..Entry::aside(&text) });
            }
            Row::Changed { answer: Some(answer), output: Some(output) } => {
                entries.extend(changed("expected", GREEN, answer));
                entries.extend(changed("printed", RED, output));
            }
            Row::Changed { answer, output } => {
                entries.extend(answer.iter().flat_map(|line| changed("missing", GREEN, line)));
                entries.extend(output.iter().flat_map(|line| changed("extra", RED, line)));
            }
        }
    }
    entries.extend(mismatch.partial.then(|| Entry::aside("… the rest is not shown")));
    entries
}

/// The line, and under it carets, which mark its differences where there is no colour.
fn changed(label: &'static str, style: Style, line: &Line) -> Vec<Entry> {
    let painted = |span: &Span| paint(if span.marked { style.invert() } else { style }, &span.text);
    let mut text: String = line.spans.iter().map(painted).collect();
    if text.is_empty() {
        text = paint(DIM, "(a blank line)");
    }
    let under = |span: &Span| match span.marked {
        true => "^".repeat(span.text.width().max(1)),
        false => " ".repeat(span.text.width()),
    };
    let carets: String = line.spans.iter().map(under).collect();
    let carets = Some(carets.trim_end()).filter(|carets| !carets.is_empty());
    let carets =
        carets.map(|it| Entry { style: PLAIN, text: paint(style, it), ..Entry::default() });
    [Entry { label, style, number: Some(line.number), text }].into_iter().chain(carets).collect()
}
