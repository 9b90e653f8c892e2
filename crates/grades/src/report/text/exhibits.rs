//! A failure's evidence as text: each line behind its label and its number.

use crate::report::colour::{BOLD, DIM, GREEN, PLAIN, RED, paint};
use crate::report::mismatch::{Line, Mismatch, Row, Span};
use crate::report::view::{DialogueView, Exhibits, Listing, Part, PartKind};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

const LABEL_WIDTH: usize = "expected".len();

struct GutterLine {
    label: &'static str,
    style: Style,
    number: Option<usize>,
    text: String,
}

impl GutterLine {
    fn new(label: &'static str, style: Style, number: Option<usize>, text: String) -> Self {
        Self { label, style, number, text }
    }

    fn heading(label: &'static str, text: &str) -> Self {
        Self::new(label, PLAIN, None, text.to_owned())
    }

    fn aside(text: &str) -> Self {
        Self::heading("", &paint(DIM, text))
    }
}

pub fn block(exhibits: &Exhibits, command: Option<&str>) -> String {
    let mut lines = given(exhibits);
    if let (Some(later), None) = (&exhibits.later_input, &exhibits.dialogue) {
        lines.push(GutterLine::aside("…"));
        lines.extend(listing("", later));
    }
    lines.extend(exhibits.mismatch.iter().flat_map(|it| mismatch(it, "printed")));
    for (label, exhibit) in [
        ("printed", &exhibits.output),
        ("stderr", &exhibits.stderr),
        ("checker", &exhibits.judge_message),
    ] {
        lines.extend(exhibit.iter().flat_map(|exhibit| listing(label, exhibit)));
    }
    if let Some(failed) = &exhibits.channels.failed {
        lines.push(GutterLine::heading("in", &failed.title));
        lines.extend(failed.mismatch.iter().flat_map(|it| mismatch(it, failed.verb)));
        lines.extend(failed.found.iter().flat_map(|it| listing(failed.verb, it)));
    }
    let digits = lines.iter().filter_map(|line| line.number).max().unwrap_or(0).to_string().len();
    let drawn = |line: &GutterLine| {
        let label = paint(line.style, format!("{:LABEL_WIDTH$}", line.label));
        let number = line.number.map(|number| number.to_string()).unwrap_or_default();
        let space = if line.text.is_empty() { "" } else { " " };
        format!("    {label} {}{space}{}\n", paint(DIM, format!("{number:>digits$} |")), line.text)
    };
    let repeat = command.map(|command| format!("    repeat: {command}\n"));
    lines.iter().map(drawn).chain(repeat).collect()
}

fn given(Exhibits { channels, input, dialogue, .. }: &Exhibits) -> Vec<GutterLine> {
    let command_line = channels.command_line.as_ref();
    let mut lines = Vec::from_iter(command_line.map(|it| GutterLine::heading("command", it)));
    for code in &channels.code {
        let label = if code.title.is_empty() { "code" } else { "" };
        if !code.title.is_empty() {
            lines.push(GutterLine::heading("code", &format!("in {}", code.title)));
        }
        lines.extend(code.start.iter().flat_map(|start| listing(label, start)));
    }
    for file in &channels.files {
        lines.push(GutterLine::heading("file", &file.title));
        lines.extend(file.start.iter().flat_map(|start| listing("", start)));
    }
    if let Some(dialogue) = dialogue {
        lines.extend(terminal(dialogue));
    } else if lines.is_empty() || !input.lines.is_empty() {
        lines.extend(listing("input", input));
    }
    lines
}

/// Brackets mark what was typed where there is no colour.
fn terminal(dialogue: &DialogueView) -> Vec<GutterLine> {
    let painted = |Part { kind, text }: &Part| match kind {
        PartKind::Output => text.clone(),
        PartKind::Prompt | PartKind::Aside => paint(DIM, text),
        PartKind::Typed => paint(BOLD, format!("‹{text}›")),
    };
    let line =
        |parts: &Vec<Part>| GutterLine::heading("", &String::from_iter(parts.iter().map(painted)));
    let heading = GutterLine::heading("dialogue", &paint(DIM, "(typed input is in ‹ ›)"));
    [heading].into_iter().chain(dialogue.lines.iter().map(line)).collect()
}

fn listing(label: &'static str, listing: &Listing) -> Vec<GutterLine> {
    let line = |(index, text): (usize, &String)| {
        GutterLine::new("", PLAIN, listing.first_number.checked_add(index), text.clone())
    };
    let mut lines: Vec<_> = listing.lines.iter().enumerate().map(line).collect();
    lines.extend(listing.rest.as_ref().map(|rest| GutterLine::aside(&format!("… {rest}"))));
    if lines.is_empty() {
        lines.push(GutterLine::aside("(nothing)"));
    }
    lines[0].label = label;
    lines
}

fn mismatch(mismatch: &Mismatch, verb: &'static str) -> Vec<GutterLine> {
    let mut lines = Vec::new();
    for row in &mismatch.rows {
        match row {
            Row::Gap => lines.push(GutterLine::aside("…")),
            Row::Same { output, .. } => {
                let text: String = output.spans.iter().map(|span| span.text.as_str()).collect();
                lines.push(GutterLine::new("both", DIM, Some(output.number), paint(DIM, text)));
            }
            Row::Changed { answer: Some(answer), output: Some(output) } => {
                lines.extend(changed("expected", GREEN, answer));
                lines.extend(changed(verb, RED, output));
            }
            Row::Changed { answer, output } => {
                lines.extend(answer.iter().flat_map(|line| changed("missing", GREEN, line)));
                lines.extend(output.iter().flat_map(|line| changed("extra", RED, line)));
            }
        }
    }
    lines.extend(mismatch.partial.then(|| GutterLine::aside("… the rest is not shown")));
    lines
}

/// The line, and under it carets, which mark its differences where there is no colour.
fn changed(label: &'static str, style: Style, line: &Line) -> Vec<GutterLine> {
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
    let mut lines = vec![GutterLine::new(label, style, Some(line.number), text)];
    if !carets.trim_end().is_empty() {
        lines.push(GutterLine::heading("", &paint(style, carets.trim_end())));
    }
    lines
}
