//! YAML values that know their line, so that every error can give it.

use crate::model::InputError;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;
use std::fmt::{self, Display};
use std::path::Path;
use std::rc::Rc;

#[derive(Clone)]
pub struct Node {
    path: Rc<Path>,
    line: usize,
    /// The key that it stands under.
    pub key: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Null,
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<Node>),
}

impl Node {
    /// Reads a whole file, which holds `key: value` lines or nothing.
    pub fn parse(path: &Path, text: &str) -> Result<Self, InputError> {
        // Otherwise an argument `n` or `on` would turn into a truth value.
        let options = serde_saphyr::options! { strict_booleans: true };
        let raw = serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let line = error.location().map_or(1, |location| location.line().max(1));
            let cause = error.without_snippet().to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            InputError::at_line(path, line as usize, format_args!("this is not YAML: {cause}"))
                .with_hint(
                    "a line is `key: value`, indented with spaces; quote text that has a `:`",
                )
        })?;
        let node = Self::new(&path.into(), 1, "the file".into(), raw);
        node.entries()?;
        Ok(node)
    }

    fn new(path: &Rc<Path>, line: usize, key: String, raw: Raw) -> Self {
        let line_of = |location: serde_saphyr::Location| location.line() as usize;
        let item =
            |it: Spanned<Raw>| Self::new(path, line_of(it.referenced), key.clone(), it.value);
        let entry = |(key, raw): (Spanned<String>, _)| {
            Self::new(path, line_of(key.referenced), key.value, raw)
        };
        let content = match raw {
            Raw::Null => Content::Null,
            Raw::Scalar(text) => Content::Scalar(text),
            Raw::List(items) => Content::List(items.into_iter().map(item).collect()),
            Raw::Map(entries) => Content::Map(entries.into_iter().map(entry).collect()),
        };
        Self { path: path.clone(), line, key, content }
    }

    pub fn error(&self, cause: impl Display, hint: impl Display) -> InputError {
        InputError::at_line(&self.path, self.line, cause).with_hint(hint)
    }

    pub fn wrong(&self, wanted: &str) -> InputError {
        let hint = "see the package format's specification for this key";
        self.error(format_args!("`{}` takes {wanted}", self.key), hint)
    }

    pub fn unsupported(&self, feature: &str) -> InputError {
        super::unsupported(format_args!("{}:{}", self.path.display(), self.line), feature)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Map(_))
    }

    pub fn entries(&self) -> Result<&[Self], InputError> {
        match &self.content {
            Content::Map(entries) => Ok(entries),
            Content::Null => Ok(&[]),
            _ => Err(self.wrong("`key: value` lines")),
        }
    }

    /// A key with no value counts as absent.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let found = self.entries().ok()?.iter().find(|entry| entry.key == key);
        found.filter(|entry| !matches!(entry.content, Content::Null))
    }

    /// Refuses the first key that is not among the space-separated `known` ones.
    pub fn checked(&self, known: &str) -> Result<&Self, InputError> {
        let known = || known.split_whitespace();
        let is_unknown = |entry: &&Self| known().all(|key| key != entry.key);
        let Some(unknown) = self.entries()?.iter().find(is_unknown) else { return Ok(self) };
        let spelling = crate::model::text::shortened(&unknown.key, 60);
        let likeness = |key| strsim::jaro_winkler(&spelling, key);
        let nearest = known().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Err(unknown.error(
            format_args!("there is no setting `{spelling}`"),
            format_args!("the closest is `{}`", nearest.unwrap_or_default()),
        ))
    }

    pub fn text(&self) -> Result<&str, InputError> {
        match &self.content {
            Content::Scalar(text) if !text.contains('\0') => Ok(text),
            _ => Err(self.wrong("one value")),
        }
    }

    /// A list's items, or the words of one value.
    pub fn words(&self) -> Result<Vec<String>, InputError> {
        match &self.content {
            Content::Null => Ok(Vec::new()),
            Content::List(items) => items.iter().map(|it| it.text().map(str::to_owned)).collect(),
            _ => Ok(self.text()?.split_whitespace().map(str::to_owned).collect()),
        }
    }

    pub fn number(&self, least: f64, most: f64) -> Result<f64, InputError> {
        let number = self.text()?.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.wrong(&format!("a number from {least} to {most}")))
    }

    /// Two numbers, or one that is both ends.
    pub fn range(&self) -> Result<(f64, f64), InputError> {
        let ends: Option<Vec<f64>> = self.words()?.iter().map(|word| word.parse().ok()).collect();
        match ends.as_deref() {
            Some(&[only]) if !only.is_nan() => Ok((only, only)),
            Some(&[least, most]) if least <= most => Ok((least, most)),
            _ => Err(self.wrong("two numbers, the smaller first")),
        }
    }
}

enum Raw {
    Null,
    Scalar(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Raw)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Raw, E> {
        Ok(Raw::Scalar(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Raw, E> {
        Ok(Raw::Scalar(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Raw, E> {
        Ok(Raw::Scalar(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Raw, E> {
        Ok(Raw::Scalar(format!("{value:?}")))
    }

    fn visit_str<E>(self, value: &str) -> Result<Raw, E> {
        Ok(Raw::Scalar(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Raw, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Raw::Map)
    }
}
