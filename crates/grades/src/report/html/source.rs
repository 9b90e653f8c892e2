//! A whole source file, in colour, with each message under the line that it is about.

use crate::report::highlight::coloured_lines;
use crate::report::templates;
use crate::report::view::{FindingsView, LineMessage, MessageKind};
use minijinja::{HtmlEscape, Value, context, value::Serde};
use seedjudge_core::model::SourceText;
use seedjudge_core::model::text::{visible, visible_lines};
use seedjudge_core::notebook::Cells;
use std::fmt::Write;

/// Only what `findings` tells its reader is marked, so a line gives nothing hidden away.
pub fn sources_html(sources: &[SourceText], findings: Option<&FindingsView>) -> Vec<Value> {
    let messages = findings.map(FindingsView::line_messages).unwrap_or_default();
    sources.iter().map(|source| source_html(source, &messages)).collect()
}

fn source_html(source: &SourceText, messages: &[LineMessage]) -> Value {
    let (cells, file) = (Cells::of(&source.text), visible(&source.path));
    let mut lines = coloured_lines(&source.path, &visible_lines(source.text.trim_end()));
    let own: Vec<_> = messages.iter().filter(|it| it.place.file == file).collect();
    // An error may be on one of the blank lines at the end.
    let last_marked = own.iter().map(|it| it.place.line).max().unwrap_or(0);
    lines.resize(lines.len().max(last_marked.min(source.text.lines().count())), String::new());

    // A template takes far longer for each line, and a class has many thousands.
    let mut html = String::new();
    for (line, code) in (1..).zip(lines) {
        let here: Vec<_> = own.iter().copied().filter(|it| it.place.line == line).collect();
        let class = match here.first().map(|it| it.kind) {
            Some(MessageKind::Error) => " class=\"has-error\"",
            Some(MessageKind::Hint) => " class=\"has-hint\"",
            Some(MessageKind::Comment) => " class=\"has-comment\"",
            None => "",
        };
        let number = cells.number(line);
        let _ = write!(html, "<span{class} data-line=\"{}\">{code}\n</span>", HtmlEscape(&number));
        if !here.is_empty() {
            let messages = Serde(without_repeats(&here));
            html += templates::render("line-messages.html", context! { messages }).trim();
        }
    }
    let (path, lines) = (visible(cells.path(&source.path)), Value::from_safe_string(html));
    Value::from_safe_string(templates::render("source.html", context! { path, lines }))
}

/// The first error's hint quotes it, and adds to it.
fn without_repeats<'a>(messages: &[&'a LineMessage]) -> Vec<&'a LineMessage> {
    let hints = || messages.iter().filter(|it| it.kind == MessageKind::Hint);
    let is_quoted = |it: &LineMessage| {
        it.kind == MessageKind::Error && hints().any(|hint| hint.text.contains(&it.text))
    };
    messages.iter().copied().filter(|it| !is_quoted(it)).collect()
}
