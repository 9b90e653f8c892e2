//! The text of `contest.toml`, checked line by line.

use super::{Contest, DEFAULT_PENALTY, ListedProblem, start};
use crate::contest::roster::{self, Roster};
use crate::contest::schedule::Schedule;
use crate::contest::{Elapsed, Team};
use crate::model::InputError;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    title: Spanned<String>,
    start: Spanned<Value>,
    duration: Spanned<Value>,
    freeze: Option<Spanned<Value>>,
    penalty: Option<Spanned<Value>>,
    #[serde(default)]
    hints_at_once: bool,
    roster: Option<PathBuf>,
    problems: BTreeMap<String, Spanned<PathBuf>>,
    #[serde(default)]
    teams: BTreeMap<String, Spanned<String>>,
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
}

pub fn parse(path: &Path, text: &str) -> Result<Contest, InputError> {
    let file = File { path, text };
    let settings: Settings = toml::from_str(text)
        .map_err(|error| file.error(error.span().unwrap_or_default(), error.message()))?;
    let folder = path.parent().unwrap_or(path).to_owned();
    Ok(Contest {
        schedule: file.schedule(&settings)?,
        problems: file.problems(&settings)?,
        teams: file.teams(&settings, &folder)?,
        title: file.title(&settings.title)?,
        penalty: settings.penalty.as_ref().map_or(Ok(DEFAULT_PENALTY), |it| file.penalty(it))?,
        hints_at_once: settings.hints_at_once,
        folder,
    })
}

impl File<'_> {
    fn error(&self, span: Range<usize>, cause: impl Display) -> InputError {
        let before = self.text.bytes().take(span.start);
        InputError::at_line(self.path, before.filter(|&byte| byte == b'\n').count() + 1, cause)
    }

    fn title(&self, written: &Spanned<String>) -> Result<String, InputError> {
        let title = roster::single_spaced(written.get_ref());
        if title.is_empty() {
            return Err(self
                .error(written.span(), "`title` is empty")
                .with_hint("write title = \"Spring Cup\""));
        }
        Ok(title)
    }

    fn schedule(&self, settings: &Settings) -> Result<Schedule, InputError> {
        let (start, zone) = start::parse(&written(&settings.start)).map_err(|cause| {
            self.error(settings.start.span(), format_args!("`start` {cause}"))
                .with_hint(start::HINT)
        })?;
        let duration = self.elapsed("duration", &settings.duration)?;
        if duration == Elapsed::default() {
            return Err(self.error(settings.duration.span(), "`duration` is zero"));
        }
        let freeze =
            settings.freeze.as_ref().map(|written| match self.elapsed("freeze", written)? {
                freeze if freeze < duration => Ok(freeze),
                _ => Err(self.error(written.span(), "`freeze` is not before the end").with_hint(
                    "it counts from the start; leave it out for a board that never freezes",
                )),
            });
        Ok(Schedule { start, zone, duration, freeze: freeze.transpose()? })
    }

    fn elapsed(&self, key: &str, value: &Spanned<Value>) -> Result<Elapsed, InputError> {
        // `duration = 4` is more likely to mean hours than the minutes that it would be read as.
        let text = written(value);
        let has_unit = !text.trim().bytes().all(|byte| byte.is_ascii_digit());
        text.parse().ok().filter(|_| has_unit).ok_or_else(|| {
            self.error(value.span(), format_args!("`{key}` is not a length of time"))
                .with_hint(format_args!("write it as {key} = \"3h 30m\" or \"3:30:00\""))
        })
    }

    fn penalty(&self, value: &Spanned<Value>) -> Result<u32, InputError> {
        written(value).trim().parse().map_err(|_| {
            self.error(value.span(), "`penalty` is not a number of minutes")
                .with_hint("write penalty = 20")
        })
    }

    fn problems(&self, settings: &Settings) -> Result<Vec<ListedProblem>, InputError> {
        let mut problems = Vec::<ListedProblem>::new();
        for (letter, path) in &settings.problems {
            let letter = letter.to_ascii_uppercase();
            if !(1..=3).contains(&letter.len())
                || !letter.bytes().all(|b| b.is_ascii_alphanumeric())
            {
                let error =
                    self.error(path.span(), "a problem's letter is one to three letters or digits");
                return Err(error.with_hint("write A = \"../../problems/sum.toml\""));
            }
            if problems.iter().any(|problem| problem.letter == letter) {
                return Err(
                    self.error(path.span(), format_args!("problem {letter} is listed twice"))
                );
            }
            problems.push(ListedProblem { letter, written: path.get_ref().clone() });
        }
        if problems.is_empty() {
            return Err(InputError::in_file(self.path, "there are no problems")
                .with_hint("under [problems], write A = \"../../problems/sum.toml\""));
        }
        problems.sort_by(|a, b| natord::compare(&a.letter, &b.letter));
        Ok(problems)
    }

    fn teams(&self, settings: &Settings, folder: &Path) -> Result<Vec<Team>, InputError> {
        let mut roster = match &settings.roster {
            Some(path) => roster::read(&folder.join(path))?,
            None => Roster::default(),
        };
        for (id, name) in &settings.teams {
            roster.add(id, name.get_ref()).map_err(|cause| self.error(name.span(), cause))?;
        }
        let teams = roster.into_teams();
        if teams.is_empty() {
            return Err(InputError::in_file(self.path, "there are no teams").with_hint(
                "under [teams], write id = \"Name\"; or name a CSV file with `roster`",
            ));
        }
        Ok(teams)
    }
}

/// Numbers, dates and times may be written with or without quotes.
fn written(value: &Spanned<Value>) -> String {
    match value.get_ref() {
        Value::String(text) => text.clone(),
        Value::Datetime(datetime) => datetime.to_string(),
        Value::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
