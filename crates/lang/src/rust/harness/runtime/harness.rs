// Runs one probe, and reports its value as JSON. This is built with a student's program, in any
// edition. Macros have their full names, since one of the student's would hide them.

extern crate std;

use self::std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use self::std::fmt::Debug;
use self::std::io::Write;

pub type Text = String;

pub fn run(probe: impl FnOnce(usize) -> Text) {
    let number = std::env::var("SEEDJUDGE_PROBE").unwrap().parse().unwrap();
    let mut report = std::fs::File::create("seedjudge-report").unwrap();
    report.write_all(probe(number).as_bytes()).unwrap();
}

pub fn nothing() -> Text {
    "null".into()
}

/// A method call on a reference to this finds `AsJson` first, then `AsDebug`, and last `AsOpaque`.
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
        let mut text = std::format!("{:?}", self.0);
        // A heap prints as a list, in an order that depends on how it was filled.
        if std::any::type_name::<T>().split('<').next().unwrap().ends_with("binary_heap::BinaryHeap") {
            text = std::format!("{{{}}}", &text[1..text.len() - 1]);
        }
        tagged("printed", text.json())
    }
}

pub trait AsOpaque {
    fn seedjudge_json(&mut self) -> Text;
}

impl<T> AsOpaque for &Returned<T> {
    fn seedjudge_json(&mut self) -> Text {
        tagged("opaque", "a value without `Debug`".json())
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
    std::format!("[{}]", items.collect::<Vec<_>>().join(","))
}

/// For a kind of value that JSON does not have.
fn tagged(kind: &str, json: Text) -> Text {
    std::format!("{{\"@{}\":{}}}", kind, json)
}

/// Sorted, since the order of a hash table differs on each run.
fn unordered(kind: &str, items: impl Iterator<Item = Text>) -> Text {
    let mut items: Vec<_> = items.collect();
    items.sort();
    tagged(kind, list(items.into_iter()))
}

fn escaped(c: char) -> Text {
    if c < ' ' || c == '"' || c == '\\' { std::format!("\\u{:04x}", c as u32) } else { c.to_string() }
}

json!(it: bool, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => it.to_string());
json!(it: i128, u128 => match it.to_string() {
    digits if digits.parse::<i64>().is_ok() || digits.parse::<u64>().is_ok() => digits,
    digits => tagged("digits", digits.json()),
});
json!(it: f32, f64 => match std::format!("{:?}", it) {
    digits if it.is_finite() => digits,
    name => name.to_lowercase().json(),
});
json!(it: str, String, char => std::format!("\"{}\"", it.to_string().chars().map(escaped).collect::<Text>()));
json!(_it: () => nothing());
json!(<T> it: Option<T> => it.as_ref().map_or(nothing(), T::json));
json!(<T> it: [T] => list(it.iter().map(T::json)));
json!(<T> it: Vec<T> => it[..].json());
json!(<T> it: VecDeque<T> => list(it.iter().map(T::json)));
json!(<T> it: LinkedList<T> => list(it.iter().map(T::json)));
json!(<T> it: HashSet<T> => unordered("set", it.iter().map(T::json)));
json!(<T> it: BTreeSet<T> => unordered("set", it.iter().map(T::json)));
json!(<T> it: BinaryHeap<T> => unordered("set", it.iter().map(T::json)));
json!(<K, V> it: HashMap<K, V> => unordered("map", it.iter().map(|entry| entry.json())));
json!(<K, V> it: BTreeMap<K, V> => unordered("map", it.iter().map(|entry| entry.json())));
json!(it: std::borrow::Cow<'_, str> => it[..].json());

/// For a tuple of this many fields, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($name:ident)*) => {
        json!(<$first $(, $name)*> it: ($first, $($name,)*) => {
            let ($first, $($name,)*) = it;
            tagged("tuple", list(std::vec![$first.json() $(, $name.json())*].into_iter()))
        });
        tuples!($($name)*);
    };
}

tuples!(A B C D E F G H);

impl<T: Json, const N: usize> Json for [T; N] {
    fn json(&self) -> Text {
        self[..].json()
    }
}

macro_rules! pointers {
    ($($kind:ty),*) => {
        $(impl<T: Json + ?Sized> Json for $kind {
            fn json(&self) -> Text {
                (**self).json()
            }
        })*
    };
}

pointers!(&T, &mut T, Box<T>, std::rc::Rc<T>, std::sync::Arc<T>);
