//! The table of what a line's variables held.

use seedjudge_core::model::Values;
use seedjudge_core::model::text::{shown, visible};
use serde::Serialize;

#[derive(PartialEq, Serialize)]
pub struct ValuesView {
    pub caption: String,
    /// The first column counts the times that the line ran.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl ValuesView {
    /// `line` is the line's number, as the listing above the table gives it.
    pub(super) fn new(values: &Values, line: &str) -> Self {
        let count = values.rows.len();
        let ran = match values.times {
            Some(1) => "ran once, with these values:".to_owned(),
            Some(times) if times == count => format!("ran {times} times, with these values:"),
            Some(times) => format!("ran {times} times. The last {count} had these values:"),
            None => "began with these values:".to_owned(),
        };
        let row = |first: String, rest: &[String]| {
            [first].into_iter().chain(rest.iter().map(visible)).collect()
        };
        Self {
            caption: format!("On {}, line {line} {ran}", shown(&values.case)),
            columns: row("#".into(), &values.columns),
            rows: values.rows.iter().map(|it| row(it.time.to_string(), &it.values)).collect(),
        }
    }
}
