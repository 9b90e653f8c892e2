//! Gradescope's `results.json`.

use super::{Results, Status, TestResult};
use serde::Deserialize;

/// The whole file has the keys of a test, and `tests`.
#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    score: Option<f64>,
    max_score: Option<f64>,
    status: Option<Stated>,
    output: Option<String>,
    visibility: Option<Visibility>,
    tests: Option<Vec<Entry>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stated {
    Passed,
    Failed,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    Hidden,
    AfterDueDate,
    AfterPublished,
}

pub fn read(text: &str) -> Result<Results, String> {
    let mut whole: Entry = serde_json::from_str(text).map_err(|error| error.to_string())?;
    if whole.tests.is_none() && whole.score.is_none() {
        return Err("it has neither `tests` nor `score`".into());
    }
    let (usual, mut tests) = (whole.visibility, Vec::new());
    for (entry, number) in whole.tests.take().into_iter().flatten().zip(1..) {
        if entry.score.is_none() && entry.status.is_none() && entry.max_score > Some(0.0) {
            return Err(format!("test {number} has `max_score`, but no `score` or `status`"));
        }
        tests.push(result(entry, usual, format!("test {number}")));
    }
    let has_total = whole.score.is_some();
    let total = has_total.then(|| result(Entry { name: None, ..whole }, usual, "score".into()));
    Ok(Results { tests, total, ..Results::default() })
}

fn result(entry: Entry, usual: Option<Visibility>, unnamed: String) -> TestResult {
    let Entry { score, max_score, .. } = entry;
    let falls_short = score.zip(max_score).is_some_and(|(score, most)| score < most);
    TestResult {
        name: entry.name.filter(|name| !name.trim().is_empty()).unwrap_or(unnamed),
        namesakes: 0,
        status: match entry.status {
            Some(Stated::Failed) => Status::Failed,
            None if falls_short => Status::Failed,
            Some(Stated::Passed) | None => Status::Passed,
        },
        message: entry.output.unwrap_or_default(),
        score,
        max_score,
        hidden: entry.visibility.or(usual).is_some_and(|it| it != Visibility::Visible),
    }
}
