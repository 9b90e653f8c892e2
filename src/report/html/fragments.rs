//! Parts of a page, for any page that has [`crate::report::BASE_STYLE`].

use crate::model::text::{visible, visible_lines};
use crate::report::templates::render;
use crate::report::view::CaseView;
use minijinja::{Value, context, value::Serde};

pub fn case_html(case: &CaseView) -> Value {
    Value::from_safe_string(render("case.html", context! { case => Serde(case) }))
}

pub fn source_html(path: &str, text: &str) -> Value {
    let (path, text) = (visible(path), visible_lines(text.trim_end()));
    let lines: Vec<_> = text.lines().collect();
    Value::from_safe_string(render("source.html", context! { path, lines => Serde(lines) }))
}
