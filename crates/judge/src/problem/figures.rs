//! The pictures that a statement names, and its PDF.

use super::Problem;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag};
use seedjudge_core::model::{Content, InputError};

/// The kind of Markdown that statements are in.
pub const MARKDOWN: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_MATH).union(Options::ENABLE_FOOTNOTES);

const KINDS: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
    ("pdf", "application/pdf"),
];

/// A path from the statement's folder, and the file.
pub type Figure = (String, Content);

/// The media type, if a browser can show such a file.
pub fn kind_of(name: &str) -> Option<&'static str> {
    let ending = name.rsplit_once('.')?.1;
    KINDS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known)).map(|(_, kind)| *kind)
}

pub fn is_pdf(name: &str) -> bool {
    kind_of(name) == Some("application/pdf")
}

/// The path that a picture's address in Markdown stands for.
pub fn name_in(written: &str) -> String {
    percent_decode_str(written).decode_utf8_lossy().trim_start_matches("./").to_owned()
}

/// Reads each picture of the statement. One that is missing is only worth a warning.
pub fn read_pictures(problem: &mut Problem, read: impl Fn(&str) -> Result<Vec<u8>, InputError>) {
    let events = Parser::new_ext(problem.statement.as_deref().unwrap_or_default(), MARKDOWN);
    for event in events {
        let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
        let name = name_in(&dest_url);
        let is_below = !name.contains(':') && name.split('/').all(|it| !matches!(it, "" | ".."));
        if problem.figures.iter().any(|(known, _)| *known == name) {
            continue;
        }
        let bytes = if is_below && kind_of(&name).is_some() && !is_pdf(&name) {
            read(&name)
        } else {
            let kinds = "PNG, JPEG, GIF, WebP or SVG";
            Err(InputError::new(format!("{name} is no {kinds} file in the statement's folder")))
        };
        match bytes {
            Ok(bytes) => problem.figures.push((name, bytes.into())),
            Err(error) => problem.checks.warn(format!("a picture is not shown: {error}")),
        }
    }
}
