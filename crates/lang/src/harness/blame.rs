//! Which probes a compiler's errors are about, and why, in words about the student's code.

use super::assembly::{Assembly, Place, file_name};
use super::probe::Probe;
use super::test_file::{captures, regex};
use std::collections::BTreeMap;

/// By each probe's number. Empty when no error can be laid at one's door.
pub fn of_errors(
    assembly: &Assembly,
    probes: &[&Probe],
    messages: &str,
) -> BTreeMap<usize, String> {
    let (mut blamed, messages) = (BTreeMap::new(), &with_java_symbols(messages));
    let place = regex(r"^(?:\s*--> |\s+from |In file included from )?([^:]+):(\d+):");
    // A note, or Rust's arrow, belongs to the error or the warning above it.
    let mut error = None;
    let quotation = regex(r"^\s*\d*\s*\|");
    for line in messages.lines().filter(|line| !quotation.is_match(line)) {
        if let Some(text) = error_in(line) {
            error = Some(text);
        } else if line.starts_with("warning") || line.contains(": warning: ") || !is_detail(line) {
            error = None;
        }
        let Some(found) = place.captures(line) else { continue };
        let is_there = |it: &&Place| {
            file_name(&it.path) == file_name(&found[1])
                && found[2].parse().is_ok_and(|line| it.lines.contains(&line))
        };
        if let (Some(error), Some(place)) = (&error, assembly.places.iter().find(is_there)) {
            blamed.entry(place.probe).or_insert_with(|| error.clone());
        }
    }
    for symbol in
        captures(r"undefined (?:reference to|symbol:) [`'‘]?(?:[\w<>, ]+::)*(\w+)", messages)
    {
        let mention = regex(&format!(r"\b{symbol}\b"));
        let language = assembly.program.language;
        for probe in
            probes.iter().filter(|it| it.text(language).is_some_and(|it| mention.is_match(it)))
        {
            blamed.entry(probe.number).or_insert_with(|| missing(&symbol));
        }
    }
    blamed
}

/// The first error, with no file or line.
pub fn first_error(messages: &str) -> String {
    let undefined = captures(r"undefined reference to [`'‘]([^'’]+)", messages);
    let error = undefined.first().map(|symbol| missing(symbol));
    error
        .or_else(|| with_java_symbols(messages).lines().find_map(error_in))
        .unwrap_or("it does not build".into())
}

/// javac names what it cannot find three lines after the error.
fn with_java_symbols(messages: &str) -> String {
    let unfound = regex(r"cannot find symbol\n.*\n.*\n\s*symbol:\s+(?:static|\w+)\s+([^\s(]+)");
    unfound.replace_all(messages, "cannot find function `$1`\n").into_owned()
}

fn is_detail(line: &str) -> bool {
    line.starts_with(' ') || line.contains(": note: ")
}

fn error_in(line: &str) -> Option<String> {
    if !line.contains("error") {
        return None;
    }
    let text =
        captures(r"(?:^error(?:\[\w+\])?|: (?:fatal )?error): (.*?)(?: \[-[Wf][\w=-]+\])?$", line)
            .pop()?;
    let absent = r"(?:implicit declaration of function|cannot find function) ['‘`](\w+)|['‘](\w+)['’] was not declared";
    Some(match regex(absent).captures(&text).and_then(|it| it.get(1).or(it.get(2))) {
        Some(name) => missing(name.as_str()),
        None => regex(r"(^|[ ({])['‘]([^'’]*)['’]").replace_all(&text, "$1`$2`").into_owned(),
    })
}

fn missing(name: &str) -> String {
    format!("your code has no `{name}`")
}
