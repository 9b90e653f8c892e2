//! Evidence in, hints out. Pure.

pub mod build;
mod code;
pub(crate) mod described;
pub(crate) mod diagnostic;
pub mod ending;
pub mod errors;
pub mod habit;
mod history;
mod interface;
pub mod likely;
mod number;
pub mod observed;
pub mod output;
pub mod proven;
pub mod seed;
#[cfg(test)]
mod tests;

pub use code::{Code, Place};
pub use diagnostic::{Diagnostic, Kind, Severity};
pub use interface::{Diagnostics, Memory, Sanitizers};
pub use seedjudge_core::model::Cause;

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
    /// The text, without the case and the line.
    gist: String,
}

impl Finding {
    /// Gives `text` its capital letter.
    pub fn new(cause: Cause, text: impl AsRef<str>) -> Self {
        let mut text = text.as_ref().to_owned();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self { cause, gist: text.clone(), text, place: None, file: None }
    }

    /// `rest` goes on from the name of the line, or from `the program` where there is none.
    pub(crate) fn at(
        code: &Code,
        place: impl Into<Option<Place>>,
        cause: Cause,
        rest: impl AsRef<str>,
    ) -> Self {
        let (place, rest) = (place.into(), rest.as_ref());
        let gist = format!("The program {rest}");
        let text = place.map_or(gist.clone(), |place| format!("{} {rest}", code.name(place)));
        Self { gist, ..Self::new(cause, text).pointing_at(code, place) }
    }

    pub(crate) fn pointing_at(self, code: &Code, place: impl Into<Option<Place>>) -> Self {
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
        let line = self.file.as_ref().and(self.place).map(|place| place.line);
        let needs_gist = self.cause.title().is_none() && !self.cause.is_observation();
        let gist = needs_gist.then_some(self.gist);
        Hint { file: self.file, line, gist, ..Hint::new(self.cause, self.text) }
    }
}

/// Other people's bytes between backticks: short, and safe to show.
pub(crate) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    format!("`{}`", shortened(&visible(&bytes[..bytes.len().min(200)]), 48))
}

/// A compiler's or a runtime's message as the end of a sentence.
pub(crate) fn cited(message: &str) -> String {
    shortened(&visible(message.trim().trim_end_matches('.')), 160)
}
