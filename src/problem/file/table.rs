//! TOML values that know their line, so that every error can give it.

use super::keys::Section;
use crate::model::{InputError, text::shortened};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A place in the problem file.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub offset: usize,
}

impl Place<'_> {
    pub fn line(&self) -> usize {
        self.text.bytes().take(self.offset).filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn error(&self, cause: impl Display, hint: impl Display) -> InputError {
        InputError::at_line(self.path, self.line(), cause).with_hint(hint)
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub place: Place<'a>,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn new(place: Place<'a>, entries: &'a DeTable<'a>) -> Self {
        Self { place, entries }
    }

    /// Refuses the first key that `section` does not have.
    pub fn checked(self, section: &Section) -> Result<Self, InputError> {
        let unknown = self.entries.keys().filter(|key| !section.keys.contains(&&**key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let cause = format!("there is no setting `{}`", shortened(key.get_ref(), 60));
        let place = Place { offset: key.span().start, ..self.place };
        Err(place.error(cause, section.advice(key.get_ref())))
    }

    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        self.entries.get(key).map(|value| Value::new(self.place, key, value))
    }

    /// The value of `key` as `read` takes it, if it is given.
    pub fn read<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// The tables written as `[[key]]`.
    pub fn tables(&self, key: &'static str, section: &Section) -> Result<Vec<Self>, InputError> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        if !value.value.is_array() {
            return Err(value.wrong("a list of tables", format!("start each with [[{key}]]")));
        }
        value.list(|item| item.table(section))
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub place: Place<'a>,
    pub key: &'static str,
    value: &'a DeValue<'a>,
    end: usize,
}

impl<'a> Value<'a> {
    fn new(file: Place<'a>, key: &'static str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let place = Place { offset: value.span().start, ..file };
        Self { place, key, value: value.get_ref(), end: value.span().end }
    }

    /// The error for a value that is not what its key takes.
    pub fn wrong(&self, wanted: &str, hint: impl Display) -> InputError {
        let written = self.place.text.get(self.place.offset..self.end).unwrap_or_default();
        let written = shortened(written.lines().next().unwrap_or_default(), 40);
        self.place.error(format_args!("`{}` takes {wanted}, not {written}", self.key), hint)
    }

    pub fn table(&self, section: &Section) -> Result<Table<'a>, InputError> {
        let Some(entries) = self.value.as_table() else {
            let hint =
                format!("a table starts with a [heading], and has {}", section.keys.join(", "));
            return Err(self.wrong("a table", hint));
        };
        Table::new(self.place, entries).checked(section)
    }

    pub fn list<T>(
        &self,
        mut read: impl FnMut(&Self) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        let hint = "put the items in square brackets, with commas between them";
        let items = self.value.as_array().ok_or_else(|| self.wrong("a list", hint))?;
        items.iter().map(|item| read(&Self::new(self.place, self.key, item))).collect()
    }

    pub fn text(&self) -> Result<&'a str, InputError> {
        self.value.as_str().ok_or_else(|| self.wrong("text", "put it in \"quotes\""))
    }

    /// A program's arguments.
    pub fn words(&self) -> Result<Vec<String>, InputError> {
        self.list(|item| match item.text()? {
            word if word.contains('\0') => Err(item.wrong("plain text", "remove the \\u0000")),
            word => Ok(word.to_owned()),
        })
    }

    pub fn flag(&self) -> Result<bool, InputError> {
        self.value.as_bool().ok_or_else(|| self.wrong("true or false", "write it without quotes"))
    }

    pub fn integer(&self) -> Option<i64> {
        let integer = self.value.as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// A number from 0 to a billion.
    pub fn amount(&self, example: &str) -> Result<f64, InputError> {
        let float = || self.value.as_float()?.as_str().parse().ok();
        let number = self.integer().map(|integer| integer as f64).or_else(float);
        number.filter(|number| (0.0..=1e9).contains(number)).ok_or_else(|| {
            self.wrong("a number from 0 to 1e9", format!("for example {} = {example}", self.key))
        })
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, InputError> {
        let word = self.value.as_str().unwrap_or_default();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.wrong("one of a few names", format!("choose from {}", names.join(", ")))
        })
    }

    /// Reads the file or folder that this value names. Its errors gain this line.
    pub fn open<T>(
        &self,
        read: impl FnOnce(&Path) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        if self.text()?.is_empty() {
            return Err(self.wrong("a path", "name a file or a folder, or remove the setting"));
        }
        let folder = self.place.path.parent().unwrap_or("".as_ref());
        let path: PathBuf = folder.join(self.text()?.replace('\\', "/")).components().collect();
        read(&path).map_err(|error| {
            let hint = error.hint().unwrap_or("paths are relative to the problem file's folder");
            self.place.error(&error, hint)
        })
    }
}
