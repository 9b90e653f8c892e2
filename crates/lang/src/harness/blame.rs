//! Which probes a compiler's errors are about, and why, in words about the student's code.

use super::assembly::{Assembly, Place};
use super::probe::Probe;
use crate::diagnose::{Diagnostic, Kind, Severity, errors};
use crate::source::file_name;
use crate::source::patterns::{captures, regex};
use seedjudge_core::model::Language;
use std::collections::BTreeMap;

/// By each probe's number. Empty when no error can be laid at one's door.
pub fn of_errors(
    assembly: &Assembly,
    probes: &[&Probe],
    messages: &str,
) -> BTreeMap<usize, String> {
    let (mut blamed, language) = (BTreeMap::new(), assembly.program.language);
    let all = crate::of(language).diagnostics(messages);
    let with_notes = all.chunk_by(|_, next| next.severity == Severity::Note);
    for error in with_notes.filter(|it| it[0].is_error()) {
        for place in assembly.places.iter().filter(|place| error.iter().any(|it| is_at(it, place)))
        {
            blamed.entry(place.probe).or_insert_with(|| reason(&error[0]));
        }
    }
    let undefined = all.iter().filter(|it| it.kind == Kind::UndefinedSymbol);
    for name in undefined_names(undefined) {
        let mention = regex(&format!(r"\b{name}\b"));
        for probe in
            probes.iter().filter(|it| it.text(language).is_some_and(|it| mention.is_match(it)))
        {
            blamed.entry(probe.number).or_insert_with(|| missing(&name));
        }
    }
    blamed
}

/// Code calls `Stack<int>::push(int)` by its last name.
pub(crate) fn undefined_names<'a>(
    errors: impl Iterator<Item = &'a Diagnostic>,
) -> impl Iterator<Item = String> {
    errors.filter_map(|it| captures(r"^(?:[\w<>, ]+::)*(\w+)", it.name.as_deref()?).pop())
}

/// The first error, with no file or line.
pub fn first_error(language: Language, messages: &str) -> String {
    errors::first_error(language, messages).map_or("it does not build".into(), |it| reason(&it))
}

fn is_at(diagnostic: &Diagnostic, place: &Place) -> bool {
    diagnostic.file.as_deref().map(file_name) == Some(file_name(&place.path))
        && diagnostic.line.is_some_and(|line| place.lines.contains(&line))
}

pub(crate) fn reason(error: &Diagnostic) -> String {
    match (error.kind, &error.name) {
        (Kind::UnknownName | Kind::UndefinedSymbol, Some(name)) => missing(name),
        _ => regex(r"(^|[ ({])['‘]([^'’]*)['’]").replace_all(&error.text, "$1`$2`").into_owned(),
    }
}

pub(crate) fn missing(name: &str) -> String {
    format!("your code has no `{name}`")
}
