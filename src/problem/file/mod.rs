//! The TOML problem file.

mod groups;
mod keys;
mod settings;
mod stored;
mod table;
#[cfg(test)]
mod tests;

use super::{Group, Judging, Mistake, Problem, Protocol, Reference, Tool, saved, tool};
use crate::model::{InputError, Language, Rand, SourceFile};
use std::path::Path;
use table::{Place, Table, Value};
use toml::de::DeTable;

/// The newest layout that this version reads.
pub const FORMAT: i64 = 1;

pub fn load(path: &Path, name: String) -> Result<Problem, InputError> {
    let text = saved::text(saved::read(path, saved::TEXT_LIMIT)?);
    let start = Place { path, text: &text, offset: 0 };
    let document = DeTable::parse(&text).map_err(|error| syntax_error(start, &error))?;
    let top = Table::new(start, document.get_ref());
    // A newer file may have keys that we do not know, and its version is the better thing to say.
    top.read("format", check_format)?;
    let top = top.checked(&keys::TOP)?;

    let mut problem = Problem::blank(path, name);
    read_settings(&top, &mut problem)?;
    let compare = top.read("compare", |value| value.table(&keys::COMPARE))?;
    read_programs(&top, compare.as_ref(), &mut problem)?;
    let generator_args = top.read("generator_args", Value::words)?.unwrap_or_default();
    let mut defaults = Group { generator_args, ..Group::default() };
    if let Some(compare) = compare {
        settings::compare(&compare, &mut defaults)?;
    }
    groups::read(&top, &defaults, &mut problem)?;
    Ok(problem)
}

fn syntax_error(start: Place, error: &toml::de::Error) -> InputError {
    let place = Place { offset: error.span().map_or(0, |span| span.start), ..start };
    let line = start.text.lines().nth(place.line() - 1).unwrap_or_default();
    let hint = if error.message().contains("duplicate") {
        "give each setting once, and start each group or mistake with [[double brackets]]"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight \"quotes\", not a word processor's curly ones"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "this line has a space that is not the plain one: type it again"
    } else if line.contains('\\') {
        "write paths with /, since \\ starts an escape"
    } else {
        "a line is `key = value`, with text in \"quotes\" and lists in [brackets]"
    };
    place.error(format_args!("this is not TOML: {}", error.message()), hint)
}

fn check_format(value: &Value) -> Result<(), InputError> {
    match value.integer() {
        Some(1..=FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => Err(value.place.error(
            format_args!("this file has format {newer}, from a newer version of seedjudge"),
            format_args!("this version reads format {FORMAT}: upgrade seedjudge"),
        )),
        _ => Err(value.wrong("a version number", format!("write format = {FORMAT}"))),
    }
}

fn read_settings(top: &Table, problem: &mut Problem) -> Result<(), InputError> {
    if let Some(title) = top.read("title", Value::text)? {
        title.clone_into(&mut problem.title);
    }
    let statement = |path: &Path| saved::read(path, saved::TEXT_LIMIT).map(saved::text);
    problem.statement = top.read("statement", |value| value.open(statement))?;
    let rands = Rand::ALL.map(|rand| (rand.id(), rand));
    problem.build.rand = top.read("rand", |value| value.choice(&rands))?.unwrap_or_default();
    problem.build.allow = top.read("allow", settings::allow)?.unwrap_or(Language::ALL.into());
    problem.build.flags = top.read("languages", settings::flags)?.unwrap_or_default();
    problem.limits = top.read("limits", settings::limits)?.unwrap_or_default();
    problem.suite.give_up_after = top.read("give_up_after", settings::give_up_after)?;
    problem.build.repair = top.read("repair", Value::flag)?.unwrap_or(true);
    problem.build.encoding = top.read("encoding", settings::encoding)?;
    Ok(())
}

fn read_programs(
    top: &Table,
    compare: Option<&Table>,
    problem: &mut Problem,
) -> Result<(), InputError> {
    let support = top.read("support", |value| value.list(|item| item.open(support_files)))?;
    let support = support.unwrap_or_default().concat();
    let program = |value: &Value| value.open(|path| Tool::read(path, &support));
    problem.answers.reference = top.read("reference", |value| match value.text()? {
        "builtin:monster" => Ok(Reference::Monster),
        other if other.starts_with("builtin:") => {
            Err(value.wrong("a source file", "the only built-in one is \"builtin:monster\""))
        }
        _ => program(value).map(Reference::Program),
    })?;
    problem.suite.generator = top.read("generator", program)?;
    problem.suite.validators.extend(top.read("validator", program)?);
    problem.answers.judging = judging(top, compare, program)?;
    for table in top.tables("mistake", &keys::MISTAKE)? {
        let tool = table.read("source", program)?.ok_or_else(|| {
            table.place.error("this mistake has no `source`", "name its program: source = \"FILE\"")
        })?;
        let hint = table.read("hint", Value::text)?;
        let hint = hint.unwrap_or("It fails in the same way as a mistake that the teacher knows.");
        problem.checks.mistakes.push(Mistake { tool, hint: hint.trim().to_owned() });
    }
    Ok(())
}

/// A support folder keeps its name, so that `#include "lib/a.h"` reads as it does on disk.
fn support_files(path: &Path) -> Result<Vec<SourceFile>, InputError> {
    let mut files = tool::sources(path)?;
    if let Some(folder) = path.file_name().filter(|_| path.is_dir()) {
        files.iter_mut().for_each(|file| file.path = format!("{}/{}", folder.display(), file.path));
    }
    Ok(files)
}

fn judging(
    top: &Table,
    compare: Option<&Table>,
    program: impl Fn(&Value) -> Result<Tool, InputError>,
) -> Result<Judging, InputError> {
    let setting = |key| compare.and_then(|compare| compare.get(key));
    let protocols = [("icpc", Protocol::Icpc), ("testlib", Protocol::Testlib)];
    match (top.get("interactor"), setting("checker"), setting("protocol")) {
        (Some(_), Some(checker), _) => Err(checker.place.error(
            "there is both a checker and an interactor",
            "remove the checker: the interactor gives the verdict",
        )),
        (_, None, Some(protocol)) => Err(protocol.place.error(
            "`protocol` is how a checker is called, and there is no checker",
            "add checker = \"FILE\" under [compare], or remove this line",
        )),
        (Some(interactor), None, None) => Ok(Judging::Interactor(program(&interactor)?)),
        (None, Some(checker), protocol) => {
            let protocol = protocol.map(|value| value.choice(&protocols)).transpose()?;
            Ok(Judging::Checker(program(&checker)?, protocol.unwrap_or(Protocol::Icpc)))
        }
        (None, None, None) => Ok(Judging::Compare),
    }
}
