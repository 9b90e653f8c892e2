//! The text of `contest.toml`, checked line by line.

use super::{Contest, DEFAULT_PENALTY, FILE_NAME};
use crate::ListedProblem;
use crate::accounts::Roster;
use crate::contest::roster::{self, JUDGE};
use crate::contest::schedule::Schedule;
use crate::contest::{Elapsed, Team};
use crate::settings::title;
use schemars::JsonSchema;
use seedjudge_core::model::moment;
use seedjudge_core::model::{InputError, text::decode};
use seedjudge_core::toml_file::{Located, TomlFile};
use seedjudge_judge::problem::saved;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Value;

const PROBLEM_HINT: &str = "under [problems], write A = \"../../problems/sum.toml\"";
const TEAM_HINT: &str = "under [teams], write id = \"Name\"; or name a CSV file with `roster`";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ContestFile {
    #[schemars(example = &"Spring Cup")]
    title: Located<String>,
    #[schemars(with = "String", example = &"2026-05-16 12:30+08:00")]
    start: Located<Value>,
    #[schemars(example = &"4h")]
    duration: Located<Length>,
    freeze: Option<Located<Length>>,
    penalty: Option<Minutes>,
    #[serde(default)]
    hints_at_once: bool,
    roster: Option<PathBuf>,
    #[serde(default)]
    problems: BTreeMap<String, Located<PathBuf>>,
    #[serde(default)]
    teams: BTreeMap<String, Located<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "String", title = "a length of time")]
#[schemars(extend("x-hint" = "write it as {key} = \"3h 30m\" or \"3:30:00\""))]
struct Length(Elapsed);

impl TryFrom<Value> for Length {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        // `duration = 4` is more likely to mean hours than the minutes that it would be read as.
        let text = written(&value);
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("it has no unit".into());
        }
        text.parse().map(Self)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "u32", title = "a number of minutes", extend("x-hint" = "write penalty = 20"))]
struct Minutes(u32);

impl TryFrom<Value> for Minutes {
    type Error = std::num::ParseIntError;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        written(&value).parse().map(Self)
    }
}

impl Contest {
    /// Takes the folder or its `contest.toml`. The problems are not read yet.
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let path = if path.ends_with(FILE_NAME) { path.to_owned() } else { path.join(FILE_NAME) };
        let bytes = saved::read(&path, saved::TEXT_LIMIT).map_err(|error| {
            error.with_hint("a contest is a folder with a contest.toml, as contests/campus-2008 is")
        })?;
        parse(&path, &decode(&bytes, None).text)
    }
}

pub fn parse(path: &Path, text: &str) -> Result<Contest, InputError> {
    let file = TomlFile { path, text };
    let settings: ContestFile = file.parse(1)?;
    let folder = path.parent().unwrap_or(path).to_owned();
    let title = title(file, &settings.title, "Spring Cup")?;
    Ok(Contest {
        schedule: settings.schedule(file)?,
        problems: settings.problems(file, &folder)?,
        files: [path.to_owned()]
            .into_iter()
            .chain(settings.roster.as_ref().map(|it| folder.join(it)))
            .collect(),
        teams: settings.teams(file, &folder)?,
        penalty: settings.penalty.map_or(DEFAULT_PENALTY, |minutes| minutes.0),
        hints_at_once: settings.hints_at_once,
        title,
        folder,
    })
}

const START_HINT: &str =
    "write start = \"2026-05-16 12:30+08:00\" or start = \"2026-05-16 12:30[Asia/Taipei]\"";

impl ContestFile {
    fn schedule(&self, file: TomlFile) -> Result<Schedule, InputError> {
        let start = moment::zoned(&written(&self.start))
            .map_err(|cause| file.error(&self.start, format!("`start` {cause}"), START_HINT))?;
        let (start, zone) = (start.timestamp(), start.time_zone().clone());
        let duration = self.duration.0;
        if duration == Elapsed::default() {
            return Err(file.error(
                &self.duration,
                "`duration` is zero",
                "write duration = \"4h\"",
            ));
        }
        if let Some(freeze) = self.freeze.as_ref().filter(|freeze| freeze.0 >= duration) {
            let hint = "it counts from the start; leave it out for a board that never freezes";
            return Err(file.error(freeze, "`freeze` is not before the end", hint));
        }
        Ok(Schedule { start, zone, duration, freeze: self.freeze.as_ref().map(|freeze| freeze.0) })
    }

    fn problems(&self, file: TomlFile, folder: &Path) -> Result<Vec<ListedProblem>, InputError> {
        let mut problems = Vec::<ListedProblem>::new();
        for (letter, path) in &self.problems {
            let letter = letter.to_ascii_uppercase();
            let is_plain = letter.bytes().all(|byte| byte.is_ascii_alphanumeric());
            if !(1..=3).contains(&letter.len()) || !is_plain {
                let cause = "a problem's letter is one to three letters or digits";
                return Err(file.error(path, cause, PROBLEM_HINT));
            }
            if problems.iter().any(|problem| problem.key == letter) {
                let cause = format!("problem {letter} is listed twice");
                return Err(file.error(path, cause, "give each problem a letter of its own"));
            }
            problems.push(ListedProblem::new(letter, folder, path));
        }
        if problems.is_empty() {
            let error = InputError::in_file(file.path, "there are no problems");
            return Err(error.with_hint(PROBLEM_HINT));
        }
        problems.sort_by(|a, b| natord::compare(&a.key, &b.key));
        Ok(problems)
    }

    fn teams(&self, file: TomlFile, folder: &Path) -> Result<Vec<Team>, InputError> {
        let mut roster = match &self.roster {
            Some(path) => roster::read(&folder.join(path))?,
            None => Roster::beside(JUDGE),
        };
        for (id, name) in &self.teams {
            roster.add(id, name).map_err(|cause| file.error(name, cause, TEAM_HINT))?;
        }
        let teams = roster.into_accounts();
        if teams.is_empty() {
            return Err(InputError::in_file(file.path, "there are no teams").with_hint(TEAM_HINT));
        }
        Ok(teams)
    }
}

/// Numbers, dates and times may be written with or without quotes.
fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}
