//! A TOML file in, a struct out. An error gives the line, the cause and what to do.

mod fault;
mod keys;
mod wrappers;

pub use keys::schema;
pub use wrappers::{AnyCase, Located};

use crate::model::InputError;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::path::Path;
use toml::de::{DeTable, Deserializer};

#[derive(Clone, Copy)]
pub struct TomlFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl TomlFile<'_> {
    /// Each struct in `T` must deny unknown fields. `newest` is the newest `format` that is known.
    ///
    /// Errors are worded from `T`'s schema. A value's `title` says what it takes, and its `x-hint`
    /// how to write it, with `{key}` for its key. Plain types need neither.
    pub fn parse<T: DeserializeOwned + JsonSchema>(&self, newest: i64) -> Result<T, InputError> {
        let document = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        // A newer file may have keys that we do not know, and its version is the better thing to say.
        self.check_format(document.get_ref(), newest)?;
        T::deserialize(Deserializer::from(document.clone()))
            .map_err(|error| fault::explain(self, document, &schema::<T>(), &error))
    }

    pub fn error<T>(&self, at: &Located<T>, cause: impl Display, hint: impl Display) -> InputError {
        self.error_at(at.offset(), cause, hint)
    }

    pub fn error_at(&self, offset: usize, cause: impl Display, hint: impl Display) -> InputError {
        InputError::at_line(self.path, self.line(offset), cause).with_hint(hint)
    }

    pub fn line(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    fn syntax_error(&self, error: &toml::de::Error) -> InputError {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self.text.lines().nth(self.line(offset) - 1).unwrap_or_default();
        let hint = if error.message().contains("duplicate") {
            "give each setting once, and start each table of a list with [[double brackets]]"
        } else if line.contains(['“', '”', '‘', '’']) {
            "use straight \"quotes\", not a word processor's curly ones"
        } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            "this line has a space that is not the plain one: type it again"
        } else if line.contains('\\') {
            "\\ starts an escape: write paths with /, and patterns in 'single quotes'"
        } else {
            "a line is `key = value`, with text in \"quotes\" and lists in [brackets]"
        };
        self.error_at(offset, format_args!("this is not TOML: {}", error.message()), hint)
    }

    fn check_format(&self, top: &DeTable, newest: i64) -> Result<(), InputError> {
        let Some(format) = top.get("format") else { return Ok(()) };
        let number = format.get_ref().as_integer().and_then(|it| it.as_str().parse::<i64>().ok());
        let (cause, hint) = match number {
            Some(newer) if newer > newest => (
                format!("this file has format {newer}, from a newer version of seedjudge"),
                format!("this version reads format {newest}: upgrade seedjudge"),
            ),
            Some(1..) => return Ok(()),
            _ => ("`format` is not a version number".into(), format!("write format = {newest}")),
        };
        Err(self.error_at(format.span().start, cause, hint))
    }
}
