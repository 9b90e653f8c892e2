//! Evidence in, hints out. Pure.

pub mod beginner;
pub mod build;
mod cause;
mod code;
pub mod crash;
pub mod ending;
pub mod errors;
pub mod habit;
mod interface;
pub mod memory;
mod message;
mod number;
pub mod observed;
pub mod output;
pub mod proven;
pub mod sanitizer;
pub mod seed;
#[cfg(test)]
mod tests;
pub mod unset;
pub mod warning;

pub use cause::Cause;
pub use code::{Code, Place};
pub use interface::Diagnostics;

use seedjudge_core::model::Hint;
use seedjudge_core::model::text::{shortened, visible};

/// A cause, in words that may quote the evidence for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub cause: Cause,
    pub text: String,
    /// The line that it points at.
    pub place: Option<Place>,
    /// The path of that line's file, if the file has such a line.
    file: Option<String>,
}

impl Finding {
    /// Gives `text` its capital letter.
    pub fn new(cause: Cause, text: impl AsRef<str>) -> Self {
        let mut text = text.as_ref().to_owned();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self { cause, text, place: None, file: None }
    }

    /// `rest` goes on from the name of the line.
    fn at(code: &Code, place: Place, cause: Cause, rest: impl AsRef<str>) -> Self {
        let text = format!("{} {}", code.name(place), rest.as_ref());
        Self::new(cause, text).pointing_at(code, place)
    }

    fn pointing_at(self, code: &Code, place: impl Into<Option<Place>>) -> Self {
        let place = place.into();
        Self { place, file: place.and_then(|place| code.path(place)).map(str::to_owned), ..self }
    }

    /// Says which case it is about.
    pub fn on_case(mut self, name: &str) -> Self {
        if let Some(first) = self.text.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        Self { text: format!("On {}, {}", visible(name), self.text), ..self }
    }

    pub fn shown(self) -> Hint {
        let line = self.place.filter(|_| self.file.is_some()).map(|place| place.line);
        Hint { file: self.file, line, ..Hint::new(self.cause.code(), self.text) }
    }
}

/// Other people's bytes between backticks: short, and safe to show.
fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    format!("`{}`", shortened(&visible(&bytes[..bytes.len().min(200)]), 48))
}

/// A compiler's or a runtime's message as the end of a sentence.
fn cited(message: &str) -> String {
    shortened(&visible(message.trim().trim_end_matches('.')), 160)
}
