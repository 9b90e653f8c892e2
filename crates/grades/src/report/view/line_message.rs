//! What is said about one line of a source: a compiler's error, a hint, or a marker's comment.

use super::listing::Listing;
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_core::model::{Language, Program, SourceFile, SourceText};
use seedjudge_lang::diagnose::Code;
use seedjudge_lang::diagnose::errors::{errors, first_error};
use serde::Serialize;

const MESSAGE_CHARACTERS: usize = 300;
/// Enough to know an error by, in a line that was cut for length.
const START_CHARACTERS: usize = 40;

#[derive(Clone, PartialEq, Serialize)]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl Place {
    pub(super) fn new(file: &str, line: usize) -> Self {
        Self { file: visible(file), line }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MessageKind {
    Error,
    Hint,
    Comment,
}

#[derive(Clone, Serialize)]
pub struct LineMessage {
    pub kind: MessageKind,
    pub place: Place,
    pub text: String,
}

/// An error in the student's own source, and where its text starts in the compiler's listing.
#[derive(Serialize)]
pub struct ListedError {
    pub message: LineMessage,
    pub row: usize,
    /// In characters.
    pub column: usize,
}

impl ListedError {
    /// Those that `listing`, which is the start of `messages`, shows.
    pub(super) fn all_in(
        listing: &Listing,
        messages: &str,
        language: Language,
        sources: &[SourceText],
    ) -> Vec<Self> {
        if first_error(language, messages).is_none() {
            return Vec::new();
        }
        let file =
            |it: &SourceText| SourceFile { path: it.path.clone(), bytes: it.text.clone().into() };
        let program =
            Program { files: sources.iter().map(file).collect(), ..Program::new(language) };
        let code = Code::new(&program);
        let (mut listed, mut rows) = (Vec::new(), listing.lines.iter().enumerate());
        for error in errors(&code, messages) {
            let text = shortened(&visible(error.text.trim()), MESSAGE_CHARACTERS);
            let start: String = text.chars().take(START_CHARACTERS).collect();
            let mut later = rows.clone();
            let found = later.find_map(|(row, line)| Some((row, &line[..line.find(&start)?])));
            let Some((row, before)) = found else { continue };
            rows = later;
            if let Some(place) = error.place
                && let Some(path) = code.path(place)
            {
                let place = Place::new(path, place.line);
                let message = LineMessage { kind: MessageKind::Error, place, text };
                listed.push(Self { message, row, column: before.chars().count() });
            }
        }
        listed
    }
}
