//! Reading a package's YAML files, and the kinds of value that they share.

use seedjudge_core::model::{InputError, Verdict, text::shortened};
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _, IgnoredAny};
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, Error, Spanned};
use std::fmt::Display;
use std::path::Path;

const SEE_SPECIFICATION: &str = "see the package format's specification for this key";

/// Keys of the legacy format, each with the one that took its place.
const RENAMED: [[&str; 2]; 3] = [
    ["time_multiplier", "time_multipliers"],
    ["input_validator_flags", "input_validator_args"],
    ["output_validator_flags", "output_validator_args"],
];

pub fn parse<T: DeserializeOwned + Default>(
    path: &Path,
    text: &str,
    legacy: bool,
) -> Result<T, InputError> {
    let options = serde_saphyr::options! {
        // Otherwise an argument `n` or `on` would turn into a truth value.
        strict_booleans: true,
        // As in problemtools. Scripts add a line to a file that has the key already.
        duplicate_keys: DuplicateKeyPolicy::LastWins,
    };
    let line = |error: &Error| error.location().map_or(1, |at| at.line().max(1)) as usize;
    serde_saphyr::from_str_with_options::<IgnoredAny>(text, options.clone()).map_err(|error| {
        let cause = error.original_error().to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        InputError::at_line(path, line(&error), format_args!("this is not YAML: {cause}"))
            .with_hint("a line is `key: value`, indented with spaces; quote text that has a `:`")
    })?;
    let mut track = serde_path_to_error::Track::new();
    let keys = serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| {
        Option::deserialize(serde_path_to_error::Deserializer::new(yaml, &mut track))
    });
    keys.map(Option::unwrap_or_default).map_err(|error| {
        // A `Spanned` value stands under `value`, and a `Spanned` key reads as `?`.
        let is_named = |key: &String| key != "value" && key != "?";
        let key = track.path().iter().map(|key| key.to_string()).rfind(is_named);
        let (cause, hint) = explain(error.original_error(), key, legacy);
        InputError::at_line(path, line(&error), cause).with_hint(hint)
    })
}

pub fn error<V>(path: &Path, at: &Spanned<V>, cause: impl Display) -> InputError {
    InputError::at_line(path, at.referenced.line() as usize, cause).with_hint(SEE_SPECIFICATION)
}

pub fn unsupported<V>(path: &Path, at: &Spanned<V>, feature: &str) -> InputError {
    super::unsupported(format_args!("{}:{}", path.display(), at.referenced.line()), feature)
}

/// The cause, and the hint.
fn explain(error: &Error, key: Option<String>, legacy: bool) -> (String, String) {
    let in_own_version = |key: &str| {
        let names = RENAMED.iter().find(|names| names.contains(&key));
        names.map_or(key, |names| names[usize::from(!legacy)]).to_owned()
    };
    let wanted = match error {
        Error::SerdeUnknownField { field, expected, .. } => {
            let field = shortened(field, 60);
            let likeness = |key| strsim::jaro_winkler(&field, key);
            let nearest = expected.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let hint = format!("the closest is `{}`", in_own_version(nearest.unwrap_or(&"")));
            return (format!("there is no setting `{field}`"), hint);
        }
        Error::SerdeUnknownVariant { expected, .. } => expected.join(" or "),
        Error::Message { msg, .. } => msg.clone(),
        Error::Unexpected { expected: "mapping start", .. } => "`key: value` lines".into(),
        _ => "one word".into(),
    };
    match key.map(|key| (in_own_version(&key), key)) {
        Some((own, key)) if own != key => (
            format!("`{key}` belongs to another version of the format than this package's"),
            format!("the closest is `{own}`"),
        ),
        Some((_, key)) => (format!("`{key}` takes {wanted}"), SEE_SPECIFICATION.into()),
        None => (format!("this part takes {wanted}"), SEE_SPECIFICATION.into()),
    }
}

/// One value, whatever YAML takes it for.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.contains('\0') => Some(text.clone()),
        Value::Number(number) if number.is_f64() => Some(format!("{:?}", number.as_f64()?)),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A list's items, or the words of one value. Legacy arguments may have them under `flags`.
pub struct Words(pub Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(yaml)?;
        let words = match value.get("flags").unwrap_or(&value) {
            Value::Null => Some(Vec::new()),
            Value::Array(items) => items.iter().map(text).collect(),
            one => text(one).map(|text| text.split_whitespace().map(str::to_owned).collect()),
        };
        words.map(Self).ok_or_else(|| D::Error::custom("words, or a list of them"))
    }
}

/// A number within bounds, which are counted in `1 / PER`.
#[derive(Clone, Copy)]
pub struct Number<const LO: i64, const HI: i64, const PER: u32 = 1>(pub f64);

impl<'de, const LO: i64, const HI: i64, const PER: u32> Deserialize<'de> for Number<LO, HI, PER> {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        let [least, most] = [LO, HI].map(|bound| bound as f64 / f64::from(PER));
        let number = text(&Value::deserialize(yaml)?).and_then(|text| text.parse().ok());
        let number = number.filter(|number| (least..=most).contains(number)).map(Self);
        number.ok_or_else(|| D::Error::custom(format!("a number from {least} to {most}")))
    }
}

/// Two numbers, or one that is both ends.
#[derive(Clone, Copy)]
pub struct Range(pub (f64, f64));

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        let ends: Option<Vec<f64>> =
            Words::deserialize(yaml)?.0.iter().map(|it| it.parse().ok()).collect();
        match ends.as_deref() {
            Some(&[only]) if !only.is_nan() => Ok(Self((only, only))),
            Some(&[least, most]) if least <= most => Ok(Self((least, most))),
            _ => Err(D::Error::custom("two numbers, the smaller first")),
        }
    }
}

/// Some of the format's four verdicts.
pub struct Verdicts(pub Vec<Verdict>);

impl<'de> Deserialize<'de> for Verdicts {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        let verdict = |code: &String| match code.as_str() {
            "RTE" | "RE" => Some(Verdict::RuntimeError),
            "AC" | "WA" | "TLE" => Verdict::from_code(code),
            _ => None,
        };
        let verdicts = Words::deserialize(yaml)?.0.iter().map(verdict).collect::<Option<_>>();
        verdicts.map(Self).ok_or_else(|| D::Error::custom("AC, WA, TLE or RTE"))
    }
}
