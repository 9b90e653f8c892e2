//! The contest's templates and style sheet.

use crate::{ServerError, templates};
use include_dir::{Dir, include_dir};
use minijinja::{Environment, Value};
use seedjudge_grades::report::BASE_STYLE;
use std::sync::LazyLock;

pub static STYLE: LazyLock<String> = LazyLock::new(|| {
    let own = [include_str!("web/static/board.css"), include_str!("web/static/pages.css")];
    [[BASE_STYLE, templates::STYLE], own].as_flattened().concat()
});

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/contest/web/templates");

pub static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = templates::environment(&SOURCES, &STYLE);
    environment.add_filter("hue", hue);
    environment
});

/// Which of the style sheet's eight colours a problem has.
fn hue(letters: Vec<String>, letter: &str) -> usize {
    letters.iter().position(|other| other == letter).unwrap_or(0) % 8
}

pub fn render(name: &str, context: Value) -> Result<String, ServerError> {
    Ok(TEMPLATES.get_template(name)?.render(context)?)
}
