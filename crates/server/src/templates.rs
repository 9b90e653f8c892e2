//! The HTML templates, built into the binary. Every value put into one is escaped.

use super::ServerError;
use include_dir::{Dir, include_dir};
use minijinja::{Environment, Value};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use seedjudge_core::model::Size;
use seedjudge_core::model::text::visible_lines;
use seedjudge_grades::report::{BASE_STYLE, template_environment};
use std::sync::LazyLock;

/// The rules of the frame, the controls and a statement. They follow the reports' rules.
pub const STYLE: &str =
    concat!(include_str!("static/base.css"), include_str!("static/statement.css"));

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

static SHARED: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/templates");

static PLAIN: LazyLock<Environment> =
    LazyLock::new(|| environment(&SHARED, &[BASE_STYLE, STYLE].concat()));

/// The templates of `folder` and the shared ones. `style` is for pages that need no other file.
pub fn environment(folder: &'static Dir, style: &str) -> Environment<'static> {
    let mut environment = template_environment(folder);
    environment.set_loader(|name| {
        let file = folder.get_file(name).or_else(|| SHARED.get_file(name));
        Ok(file.and_then(|file| Some(file.contents_utf8()?.to_owned())))
    });
    environment.add_global("style", Value::from_safe_string(style.to_owned()));
    environment.add_filter("visible_lines", |text: &str| visible_lines(text));
    environment.add_filter("size", |bytes: u64| Size(bytes).to_string());
    environment.add_filter("segment", segment);
    environment
}

/// Any text as one part of an address.
pub fn segment(text: &str) -> String {
    utf8_percent_encode(text, ENCODED).to_string()
}

/// Names and values as a form or an address has them.
pub fn query<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let pair = |(name, value)| format!("{}={}", segment(name), segment(value));
    Vec::from_iter(pairs.into_iter().map(pair)).join("&")
}

/// A shared page that has no frame.
pub(super) fn render(name: &str, context: Value) -> Result<String, ServerError> {
    Ok(PLAIN.get_template(name)?.render(context)?)
}
