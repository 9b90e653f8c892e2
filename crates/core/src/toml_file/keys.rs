//! A file's keys, as its JSON Schema gives them, and the nearest one to a key that is not there.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

/// In draft 7, which editors of TOML read, and with no references to follow.
pub fn schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
    let generator = settings.with_transform(RecursiveTransform(drop_null)).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// TOML has no null: a setting is given or it is not.
fn drop_null(schema: &mut Schema) {
    let is_null = |it: &Value| it.is_null() || it == "null" || it["type"] == "null";
    for keyword in ["type", "enum", "anyOf"] {
        let Some(Value::Array(choices)) = schema.get_mut(keyword) else { continue };
        choices.retain(|choice| !is_null(choice));
        match (keyword, choices.clone().as_slice()) {
            ("type", [only]) => drop(schema.insert(keyword.into(), only.clone())),
            ("anyOf", [Value::Object(only)]) => {
                schema.remove(keyword);
                let own = std::mem::replace(schema.ensure_object(), only.clone());
                schema.ensure_object().extend(own);
            }
            _ => {}
        }
    }
}

/// The settings of a table, with their schemas.
pub fn settings(table: &Value) -> impl DoubleEndedIterator<Item = (&String, &Value)> {
    table["properties"].as_object().into_iter().flatten()
}

/// What to do about a key that `table`, a part of `whole`, does not have.
pub fn advice(whole: &Value, table: &Value, unknown: &str) -> String {
    let mut tables = vec![(table, String::new()), (whole, "at the top, before any [table]".into())];
    add_inner_tables(whole, "", &mut tables);
    let known =
        tables.iter().flat_map(|(it, place)| settings(it).map(move |(key, _)| (key, place)));
    let spelling: String = unknown.to_lowercase().chars().take(64).collect();
    let likeness = |key: &str| strsim::jaro_winkler(&spelling, key);
    // Of equals the last one wins, which must be this table's own.
    let nearest = known.rev().max_by(|(a, _), (b, _)| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|(key, _)| likeness(key) > 0.75) {
        Some((key, place)) if place.is_empty() => format!("the closest is `{key}`"),
        Some((key, place)) if key == unknown => format!("`{key}` belongs {place}"),
        Some((key, place)) => format!("the closest is `{key}`, {place}"),
        None => format!("the settings here are {}", names(table)),
    }
}

pub fn names(table: &Value) -> String {
    settings(table).map(|(key, _)| key.as_str()).collect::<Vec<_>>().join(", ")
}

/// Each with the words for where its keys go. Outer tables come first.
fn add_inner_tables<'a>(table: &'a Value, path: &str, tables: &mut Vec<(&'a Value, String)>) {
    for (key, inner) in settings(table) {
        tables.extend([
            (inner, format!("under [{path}{key}]")),
            (&inner["items"], format!("under a [[{path}{key}]]")),
            (&inner["additionalProperties"], format!("under [{path}{key}.NAME]")),
        ]);
    }
    for (key, inner) in settings(table) {
        add_inner_tables(inner.get("items").unwrap_or(inner), &format!("{path}{key}."), tables);
    }
}
