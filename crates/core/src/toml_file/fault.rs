//! Words for what serde refused, found by laying the file beside its schema.

use super::{TomlFile, keys};
use crate::model::InputError;
use crate::model::text::shortened;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A value in the file.
#[derive(Clone, Copy)]
struct Setting<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    schema: &'a Value,
}

pub fn explain(
    file: &TomlFile,
    top: Spanned<DeTable>,
    schema: &Value,
    error: &toml::de::Error,
) -> InputError {
    let top = Spanned::new(0..0, DeValue::Table(top.into_inner()));
    let mut settings = vec![Setting { key: "file", value: &top, schema }];
    // The list grows as it is read, so inner values come after the ones that hold them.
    let mut next = 0;
    while let Some(setting) = settings.get(next) {
        settings.extend(setting.parts());
        next += 1;
    }
    let span = error.span().unwrap_or_default();
    let unknown =
        settings.iter().filter_map(|it| it.unknown_key()).min_by_key(|it| it.0.span().start);
    if let Some((key, table)) = unknown {
        let cause = format!("there is no setting `{}`", shortened(key.get_ref(), 60));
        let hint = keys::advice(schema, table, key.get_ref());
        return file.error_at(key.span().start, cause, hint);
    }
    let refused = settings.iter().rfind(|it| it.value.span() == span).unwrap_or(&settings[0]);
    let (cause, hint) = refused.missing_key().unwrap_or_else(|| {
        let written = shortened(file.text[span.clone()].lines().next().unwrap_or_default(), 40);
        let (wanted, hint) = wanted(refused.schema);
        let cause = format!("`{}` takes {wanted}, not {written}", refused.key);
        (cause, hint.replace("{key}", refused.key))
    });
    file.error_at(span.start, cause, hint)
}

impl<'a> Setting<'a> {
    /// Of a value that may take several forms, the one that fits what is written.
    fn form(&self) -> &'a Value {
        let kind = if self.value.get_ref().is_table() { "object" } else { "array" };
        let mut forms = self.schema["anyOf"].as_array().into_iter().flatten();
        forms.find(|form| form["type"] == kind).unwrap_or(self.schema)
    }

    fn parts(&self) -> Vec<Self> {
        let form = self.form();
        match self.value.get_ref() {
            DeValue::Array(items) => {
                items.iter().map(|value| Self { value, schema: &form["items"], ..*self }).collect()
            }
            DeValue::Table(table) => Vec::from_iter(table.iter().map(|(key, value)| {
                let named = form["properties"].get(&**key.get_ref());
                let schema = named.unwrap_or(&form["additionalProperties"]);
                Self { key: key.get_ref(), value, schema }
            })),
            _ => Vec::new(),
        }
    }

    fn unknown_key(&self) -> Option<(&'a Spanned<toml::de::DeString<'a>>, &'a Value)> {
        let form = Some(self.form()).filter(|form| form["additionalProperties"] == false)?;
        let keys = self.value.get_ref().as_table()?.keys();
        let unknown = keys.filter(|key| form["properties"].get(&**key.get_ref()).is_none());
        Some((unknown.min_by_key(|key| key.span().start)?, form))
    }

    fn missing_key(&self) -> Option<(String, String)> {
        let table = self.value.get_ref().as_table()?;
        let mut required = self.schema["required"].as_array()?.iter().filter_map(Value::as_str);
        let key = required.find(|key| !table.contains_key(*key))?;
        let example = self.schema["properties"][key]["examples"].get(0);
        let hint =
            format!("add a line like {key} = {}", example.map_or("…".into(), Value::to_string));
        Some((format!("this {} has no `{key}`", self.key), hint))
    }
}

/// What a setting takes, and how to write that.
fn wanted(schema: &Value) -> (&str, String) {
    let constants = schema["oneOf"].as_array().into_iter().flatten();
    let choices = constants.chain([schema]).flat_map(|it| {
        it["enum"].as_array().into_iter().flatten().chain(it.get("const")).map(Value::to_string)
    });
    let choices = choices.collect::<Vec<_>>().join(", ");
    let (wanted, hint) = match schema["type"].as_str().unwrap_or_default() {
        _ if !choices.is_empty() => ("one of a few names", format!("choose from {choices}")),
        "object" => {
            ("a table", format!("a table starts with a [heading], and has {}", keys::names(schema)))
        }
        "array" if schema["items"]["type"] == "object" => {
            ("a list of tables", "start each with [[{key}]]".into())
        }
        "array" => ("a list", "put the items in square brackets, with commas between them".into()),
        "boolean" => ("true or false", "write it without quotes".into()),
        "integer" if schema["minimum"] == 1 => {
            ("a whole number from 1 up", "for example {key} = 3".into())
        }
        "integer" => ("a whole number", "write it without quotes".into()),
        "number" => ("a number", "write it without quotes".into()),
        _ => ("text", "put it in \"quotes\"".into()),
    };
    (schema["title"].as_str().unwrap_or(wanted), schema["x-hint"].as_str().map_or(hint, Into::into))
}
