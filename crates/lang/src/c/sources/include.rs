//! Which file an `#include "..."` means.

use crate::source::{File, folder};
use crate::syntax::{Splice, spliced};
use seedjudge_core::model::text::visible;
use std::collections::HashSet;
use std::ops::Range;

/// The compiler finds these by itself, even between quotes.
const STANDARD_HEADERS: &str = "assert complex ctype errno float inttypes limits locale malloc \
    math memory signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar";

/// Points each include that only Windows or an IDE would find at the file that it means.
pub fn repair_includes(file: &mut File, paths: &[&str]) {
    let paths: Vec<_> = paths.iter().map(|&it| (it, format!("/{}", it.to_lowercase()))).collect();
    let (mut splices, mut noted) = (Vec::new(), HashSet::new());
    for name in quoted_includes(file) {
        let written = &file.text[name.clone()];
        let Some(meant) = meant_file(file.path, written, &paths) else { continue };
        if noted.insert(meant) {
            let (written, meant) = (visible(written), visible(meant));
            file.notes.push(format!("includes \"{written}\", which is taken to be {meant}"));
        }
        splices.push(Splice::new(name, relative(file.path, meant)));
    }
    file.text = spliced(&file.text, &splices);
}

/// The paths that `file` includes, whether or not they exist.
pub fn included_paths(file: &File) -> Vec<String> {
    let names = quoted_includes(file).into_iter();
    names.filter_map(|name| resolve(file.path, &file.text[name])).collect()
}

/// The paths in `starts`, and all that those include, at any depth.
pub fn reached_from<'a>(starts: impl Iterator<Item = &'a str>, files: &[File]) -> HashSet<String> {
    let mut waiting: Vec<_> = starts.map(str::to_owned).collect();
    let mut reached = HashSet::new();
    while let Some(path) = waiting.pop() {
        if reached.insert(path.clone()) {
            waiting.extend(files.iter().filter(|it| it.path == path).flat_map(included_paths));
        }
    }
    reached
}

fn quoted_includes(file: &File) -> Vec<Range<usize>> {
    let lexed = file.lexed();
    let follows_directive = |start: usize| {
        let before = lexed.code[..start].trim_end().strip_suffix("include");
        before.is_some_and(|before| before.trim_end().ends_with('#'))
    };
    let name = |(start, literal): (usize, &str)| {
        let name = literal.strip_prefix('"')?.strip_suffix('"')?;
        follows_directive(start).then_some(start + 1..start + 1 + name.len())
    };
    lexed.literals().filter_map(name).collect()
}

/// Nothing when the include works as it is, or when no one file fits. Each path comes with its
/// form in small letters after a `/`.
fn meant_file<'a>(from: &str, written: &str, paths: &[(&'a str, String)]) -> Option<&'a str> {
    let is_standard = |stem| STANDARD_HEADERS.split(' ').any(|header| header == stem);
    if written.strip_suffix(".h").is_some_and(is_standard)
        || resolve(from, written).is_some_and(|found| paths.iter().any(|(path, _)| *path == found))
    {
        return None;
    }
    let written = written.replace('\\', "/").to_lowercase();
    let (beside, ending) = (resolve(&from.to_lowercase(), &written), format!("/{written}"));
    let only = |fits: &dyn Fn(&str) -> bool| {
        let fitting = paths.iter().filter(|(_, small)| fits(small)).map(|&(path, _)| path);
        let mut others = fitting.filter(|&path| path != from && !path.contains(['"', '\n']));
        let first = others.next();
        if others.next().is_none() { first } else { None }
    };
    only(&|path| Some(&path[1..]) == beside.as_deref())
        .or_else(|| only(&|path| path.ends_with(&ending)))
}

fn resolve(from: &str, written: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder(from).split_terminator('/').collect();
    for part in written.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn relative(from: &str, to: &str) -> String {
    match to.strip_prefix(folder(from)) {
        Some(below) => below.to_owned(),
        None => "../".repeat(from.matches('/').count()) + to,
    }
}
