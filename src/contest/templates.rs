//! The HTML templates, built into the binary. Every value put into one is escaped.

use super::ContestError;
use crate::model::Size;
use crate::model::text::visible_lines;
use crate::report::{BASE_STYLE, template_environment};
use include_dir::{Dir, include_dir};
use minijinja::{Environment, Value};
use std::sync::LazyLock;

/// The reports' rules, then our own rules.
pub static STYLE: LazyLock<String> = LazyLock::new(|| {
    let sheets = [
        BASE_STYLE,
        include_str!("web/static/base.css"),
        include_str!("web/static/board.css"),
        include_str!("web/static/pages.css"),
    ];
    sheets.concat()
});

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/contest/web/templates");

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = template_environment(&SOURCES);
    environment.add_global("style", Value::from_safe_string(STYLE.clone()));
    environment.add_filter("visible_lines", |text: &str| visible_lines(text));
    environment.add_filter("size", |bytes: u64| Size(bytes).to_string());
    environment.add_filter("hue", hue);
    environment
});

/// Which of the style sheet's eight colours a problem has.
fn hue(letters: Vec<String>, letter: &str) -> usize {
    letters.iter().position(|other| other == letter).unwrap_or(0) % 8
}

pub fn render(name: &str, context: Value) -> Result<String, ContestError> {
    Ok(TEMPLATES.get_template(name)?.render(context)?)
}
