//! The templates, built into the binary. Whatever is put into one is escaped.

use super::{figures, highlight::coloured_lines};
use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, HtmlEscape, UndefinedBehavior, Value, context};
use seedjudge_core::model::{Verdict, text};
use std::sync::LazyLock;

/// The rules that every page needs, light and dark.
pub const BASE_STYLE: &str =
    concat!(include_str!("diff.css"), include_str!("base.css"), include_str!("source.css"));
pub const PAGE_STYLE: &str = concat!(include_str!("page.css"), include_str!("print.css"));
pub const INDEX_STYLE: &str = concat!(include_str!("index.css"), include_str!("grid.css"));
pub const INDEX_SCRIPT: &str = include_str!("index.js");

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/report/templates");

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = template_environment(&SOURCES);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment
});

/// The syntax and the filters that all our pages share, with the templates of one folder.
pub fn template_environment(folder: &'static Dir) -> Environment<'static> {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.expect("the delimiters are the default ones"));
    environment.set_loader(|name| {
        Ok(folder.get_file(name).and_then(|file| Some(file.contents_utf8()?.to_owned())))
    });
    environment.add_filter("prose", prose);
    environment.add_filter("coloured", |line: &str, path: &str| {
        Value::from_safe_string(coloured_lines(path, line).concat())
    });
    environment.add_filter("points", figures::points);
    environment.add_filter("time", figures::time);
    environment.add_filter("memory", figures::memory);
    environment.add_filter("counted", text::counted);
    environment.add_filter("meaning", |code: &str| Verdict::from_code(code).map(Verdict::meaning));
    environment
}

/// Escapes a sentence, and sets what it quotes in backticks as code, where spaces keep their width.
fn prose(text: &str) -> Value {
    let parts: Vec<_> = text.split('`').collect();
    let paired = parts.len() % 2 == 1 && !text.contains("``");
    if !paired {
        return text.into();
    }
    let part = |(index, part)| match index % 2 {
        0 => HtmlEscape(part).to_string(),
        _ => format!("<code>{}</code>", HtmlEscape(part)),
    };
    Value::from_safe_string(parts.into_iter().enumerate().map(part).collect())
}

pub fn render(name: &str, context: impl Into<Value>) -> String {
    let rendered = ENVIRONMENT.get_template(name).and_then(|template| template.render(context));
    rendered.expect("the tests render every template") + "\n"
}

/// `body` as a page that needs no other file. `extras` may give it a `style` and a `script`.
pub fn page(title: &str, body: &str, warning: Option<&str>, extras: Value) -> String {
    // No text can hold its own hash, so nothing in the body can know the nonce.
    let nonce = &blake3::hash(body.as_bytes()).to_hex()[..32];
    let common_style = [BASE_STYLE, PAGE_STYLE].concat();
    render("page.html", context! { title, body, warning, common_style, nonce, ..extras })
}
