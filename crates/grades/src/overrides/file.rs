//! The overrides file, as the teacher edits it.

use crate::final_score::{Change, Override};
use schemars::JsonSchema;
use seedjudge_core::model::InputError;
use seedjudge_core::toml_file::{Located, TomlFile};
use serde::Deserialize;
use std::path::Path;

const FORMAT: i64 = 1;
const SHORTEST_SOURCE: usize = 6;

pub struct Entry {
    pub line: usize,
    pub id: String,
    pub problem: Option<String>,
    /// The start of the source hash that the teacher vouches for.
    pub source: Option<String>,
    pub decided: Override,
}

impl Entry {
    pub fn is_for(&self, problem: &str) -> bool {
        self.problem.as_ref().is_none_or(|named| named == problem)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OverridesFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(rename = "override", default)]
    overrides: Vec<Located<Written>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Word,
    problem: Option<Word>,
    score: Option<Located<f64>>,
    adjust: Option<Located<f64>>,
    hold: Option<bool>,
    out_of: Option<f64>,
    reason: Word,
    source: Option<Word>,
}

// An id is often a number.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Word {
    Text(String),
    Number(i64),
}

impl Word {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.trim().to_owned(),
            Self::Number(number) => number.to_string(),
        }
    }
}

pub fn parse(path: &Path, text: &str) -> Result<Vec<Entry>, InputError> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let file = TomlFile { path, text: text.trim_end_matches('\x1a') };
    let all = file.parse::<OverridesFile>(FORMAT)?.overrides;
    all.iter().map(|written| checked(file, written)).collect()
}

fn checked(file: TomlFile, written: &Located<Written>) -> Result<Entry, InputError> {
    let refused = |cause, hint| Err(file.error(written, cause, hint));
    let is_held = written.hold == Some(true);
    let change = match (&written.score, &written.adjust) {
        (None, None) if is_held => Change::Hold,
        _ if is_held => return refused("an override with `hold` gives no score", "remove `hold`"),
        (Some(points), None) | (None, Some(points)) if !points.is_finite() => {
            return Err(file.error(points, "this is not a number of points", "write one like 7.5"));
        }
        (Some(score), None) => Change::Score(**score),
        (None, Some(points)) => Change::Adjust(**points),
        _ => {
            let hint = "score = 85 sets the score; adjust = -5 adds to the judged one";
            return refused("an override has either `score` or `adjust`", hint);
        }
    };
    let (reason, source) = (written.reason.text(), written.source.as_ref().map(Word::text));
    if reason.is_empty() {
        return refused("this override has no `reason`", "say why the score changes");
    }
    if source.as_ref().is_some_and(|source| source.len() < SHORTEST_SOURCE) {
        return refused("`source` is too short", "`seedjudge evidence` shows the source hash");
    }
    let (id, problem) = (written.id.text(), written.problem.as_ref().map(Word::text));
    let (out_of, is_confirmed) = (written.out_of, source.is_some());
    let decided = Override { change, reason, out_of, is_stale: false, is_confirmed };
    Ok(Entry { line: file.line(written.offset()), id, problem, source, decided })
}
