// Runs one probe, and reports its value as JSON. This is built with a student's program.

use std::fmt::Debug;
use std::io::Write;
use std::panic::{self, UnwindSafe};

pub type Text = String;

pub fn run(probe: impl FnOnce(usize) -> Text) {
    let number = std::env::var("SEEDJUDGE_PROBE").unwrap().parse().unwrap();
    let mut report = std::fs::File::create("seedjudge-report").unwrap();
    report.write_all(probe(number).as_bytes()).unwrap();
}

pub fn nothing() -> Text {
    "null".into()
}

/// `panics_with` is a part of the message that the test must panic with.
pub fn test<T: Outcome>(test: impl FnOnce() -> T + UnwindSafe, panics_with: Option<&str>) -> Text {
    let message = |cause: Box<dyn std::any::Any + Send>| match cause.downcast::<String>() {
        Ok(text) => *text,
        Err(other) => other.downcast_ref::<&str>().unwrap_or(&"it panicked").to_string(),
    };
    match (panic::catch_unwind(test).map(T::error).map_err(message), panics_with) {
        (Ok(None), None) => "true".into(),
        (Err(message), Some(wanted)) if message.contains(wanted) => "true".into(),
        (Ok(_), Some(_)) => "!it should have panicked".into(),
        (Ok(Some(message)) | Err(message), _) => format!("!{}", message),
    }
}

pub trait Outcome {
    fn error(self) -> Option<String>;
}

impl Outcome for () {
    fn error(self) -> Option<String> {
        None
    }
}

impl<T, E: Debug> Outcome for Result<T, E> {
    fn error(self) -> Option<String> {
        self.err().map(|error| format!("it returned Err({:?})", error))
    }
}

/// A method call on a reference to this finds `AsJson` first, and `AsDebug` for any other type.
pub struct Returned<T>(pub T);

pub trait AsJson {
    fn seedjudge_json(&self) -> Text;
}

impl<T: Json> AsJson for Returned<T> {
    fn seedjudge_json(&self) -> Text {
        self.0.json()
    }
}

pub trait AsDebug {
    fn seedjudge_json(&self) -> Text;
}

impl<T: Debug> AsDebug for &Returned<T> {
    fn seedjudge_json(&self) -> Text {
        format!("{:?}", self.0).json()
    }
}

pub trait Json {
    fn json(&self) -> Text;
}

macro_rules! json {
    (<$($name:ident),*> $value:ident: $kind:ty => $text:expr) => {
        impl<$($name: Json),*> Json for $kind {
            fn json(&self) -> Text {
                let $value = self;
                $text
            }
        }
    };
    ($value:ident: $($kind:ty),* => $text:expr) => { $(json!(<> $value: $kind => $text);)* };
}

fn list(items: impl Iterator<Item = Text>) -> Text {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn escaped(c: char) -> Text {
    if c < ' ' || c == '"' || c == '\\' { format!("\\u{:04x}", c as u32) } else { c.to_string() }
}

json!(it: bool, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => it.to_string());
json!(it: i128, u128 => match it.to_string() {
    digits if digits.parse::<i64>().is_ok() => digits,
    digits => digits.json(),
});
json!(it: f32, f64 => match format!("{:?}", it) {
    digits if it.is_finite() => digits,
    name => name.to_lowercase().json(),
});
json!(it: str, String, char => format!("\"{}\"", it.to_string().chars().map(escaped).collect::<Text>()));
json!(_it: () => nothing());
json!(<T> it: Option<T> => it.as_ref().map_or(nothing(), T::json));
json!(<T> it: [T] => list(it.iter().map(T::json)));
json!(<T> it: Vec<T> => it[..].json());
json!(<A, B> it: (A, B) => format!("[{},{}]", it.0.json(), it.1.json()));
json!(<A, B, C> it: (A, B, C) => format!("[{},{},{}]", it.0.json(), it.1.json(), it.2.json()));
json!(<K, V> it: std::collections::HashMap<K, V> => object(it.iter()));
json!(<K, V> it: std::collections::BTreeMap<K, V> => object(it.iter()));

fn object<K: Json, V: Json>(entries: impl Iterator<Item = (K, V)>) -> Text {
    let key = |key: Text| if key.starts_with('"') { key } else { key.json() };
    let entries: Vec<_> = entries.map(|(k, v)| format!("{}:{}", key(k.json()), v.json())).collect();
    format!("{{{}}}", entries.join(","))
}

impl<T: Json, const N: usize> Json for [T; N] {
    fn json(&self) -> Text {
        self[..].json()
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn json(&self) -> Text {
        (**self).json()
    }
}
