//! The errors in what a compiler said.

use super::{Code, Diagnostic};
use seedjudge_core::model::Language;

pub fn errors(code: &Code, messages: &str) -> Vec<Diagnostic> {
    code.diagnostics(messages).filter(Diagnostic::is_error).collect()
}

pub fn first_error(language: Language, messages: &str) -> Option<Diagnostic> {
    crate::of(language).diagnostics(messages).into_iter().find(Diagnostic::is_error)
}

/// The line that says best why a tool failed.
pub fn complaint(language: Language, messages: &str) -> String {
    let first_line = || messages.trim().lines().next().unwrap_or_default().to_owned();
    first_error(language, messages).map_or_else(first_line, |error| error.printed)
}

/// Whether the compiler got past the first of the errors that it gave `before`.
pub fn gets_further(before: &[Diagnostic], after: &[Diagnostic]) -> bool {
    let line = |error: &Diagnostic| error.place.map_or(usize::MAX, |place| place.line);
    before.first().zip(after.first()).is_some_and(|(old, new)| {
        line(new) > line(old) + 1
            || old.text != new.text && (after.len() < before.len() || line(new) > line(old))
    })
}
