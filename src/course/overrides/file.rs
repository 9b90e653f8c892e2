//! The overrides file, as the teacher edits it.

use super::{Change, Override};
use crate::model::InputError;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const FORMAT: u8 = 1;
const KEYS: [&str; 6] = ["id", "problem", "score", "adjust", "reason", "source"];
const SHORTEST_SOURCE: usize = 6;

struct File<'a> {
    path: &'a Path,
    text: &'a str,
}

pub fn parse(path: &Path, text: &str) -> Result<Vec<Override>, InputError> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let file = File { path, text: text.trim_end_matches('\x1a') };
    let document = DeTable::parse(file.text).map_err(|error| {
        let cause = format!("this is not TOML: {}", error.message());
        file.error(error.span().map_or(0, |span| span.start), cause)
            .with_hint("start each override with [[override]], and put text in straight \"quotes\"")
    })?;
    let top = document.get_ref();
    // A newer file may have keys that we do not know, and its version is the better thing to say.
    if let Some(format) = top.get("format").filter(|format| number(format) != Some(FORMAT.into())) {
        let (cause, hint) = match number(format).filter(|&newer| newer > FORMAT.into()) {
            Some(newer) => (
                format!("this file has format {newer}, from a newer version"),
                format!("this version reads format {FORMAT}: upgrade seedjudge"),
            ),
            None => ("`format` is not a version number".into(), format!("write format = {FORMAT}")),
        };
        return Err(file.error(format.span().start, cause).with_hint(hint));
    }
    file.refuse_other_keys(top, &["format", "override"])?;
    let Some(list) = top.get("override") else { return Ok(Vec::new()) };
    let misshapen = || {
        file.error(list.span().start, "this is not a list of overrides")
            .with_hint("start each one with [[override]], in double brackets")
    };
    let entries = list.get_ref().as_array().ok_or_else(misshapen)?.iter();
    entries
        .map(|entry| {
            file.entry(entry.get_ref().as_table().ok_or_else(misshapen)?, entry.span().start)
        })
        .collect()
}

impl File<'_> {
    fn entry(&self, table: &DeTable, start: usize) -> Result<Override, InputError> {
        self.refuse_other_keys(table, &KEYS)?;
        let required = |key: &str, example: &str| {
            self.word(table, key)?.filter(|word| !word.is_empty()).ok_or_else(|| {
                self.error(start, format!("this override has no `{key}`"))
                    .with_hint(format!("add {key} = \"{example}\""))
            })
        };
        let change = match (self.points(table, "score")?, self.points(table, "adjust")?) {
            (Some(score), None) => Change::Score(score),
            (None, Some(points)) => Change::Adjust(points),
            _ => {
                return Err(self
                    .error(start, "an override has either `score` or `adjust`")
                    .with_hint("score = 85 sets the score; adjust = -5 adds to the judged one"));
            }
        };
        let source = self.word(table, "source")?;
        if source.as_ref().is_some_and(|source| source.len() < SHORTEST_SOURCE) {
            return Err(self
                .error(start, "`source` is too short to name a submission")
                .with_hint("`seedjudge evidence` shows the source hash"));
        }
        Ok(Override {
            line: self.line(start),
            id: required("id", "ada")?,
            problem: self.word(table, "problem")?,
            change,
            reason: required("reason", "why the score changes")?,
            source,
        })
    }

    /// Text, or a number as it was typed: an id is often one.
    fn word(&self, table: &DeTable, key: &str) -> Result<Option<String>, InputError> {
        let Some(value) = table.get(key) else { return Ok(None) };
        match value.get_ref() {
            DeValue::String(text) => Ok(Some(text.trim().to_owned())),
            DeValue::Integer(_) => Ok(Some(self.text[value.span()].to_owned())),
            _ => Err(self
                .error(value.span().start, format!("`{key}` is not text"))
                .with_hint("put it in \"quotes\"")),
        }
    }

    fn points(&self, table: &DeTable, key: &str) -> Result<Option<f64>, InputError> {
        let read = |value: &Spanned<DeValue>| {
            number(value).ok_or_else(|| {
                self.error(value.span().start, format!("`{key}` is not a number of points"))
                    .with_hint(format!("write {key} = 7.5, without quotes"))
            })
        };
        table.get(key).map(read).transpose()
    }

    fn refuse_other_keys(&self, table: &DeTable, known: &[&str]) -> Result<(), InputError> {
        match table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
            None => Ok(()),
            Some(key) => Err(self
                .error(key.span().start, format!("there is no setting `{}` here", key.get_ref()))
                .with_hint(format!("under [[override]] there are {}", KEYS.join(", ")))),
        }
    }

    fn line(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        memchr::memchr_iter(b'\n', before).count() + 1
    }

    fn error(&self, offset: usize, cause: impl std::fmt::Display) -> InputError {
        InputError::at_line(self.path, self.line(offset), cause)
    }
}

fn number(value: &Spanned<DeValue>) -> Option<f64> {
    let number: f64 = match value.get_ref() {
        DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok()?,
        DeValue::Float(float) => float.as_str().parse().ok()?,
        _ => return None,
    };
    number.is_finite().then_some(number)
}
