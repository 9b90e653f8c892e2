//! Which file an `#include "..."` means.

use super::file::{File, folder};
use crate::model::text::visible;
use std::ops::Range;

/// Points each include that only Windows or an IDE would find at the file that it means.
pub fn repair_includes(files: &mut [File]) {
    let paths: Vec<&str> = files.iter().map(File::path).collect();
    for file in files.iter_mut().filter(|file| file.is_c_family()) {
        let (mut text, mut copied) = (String::new(), 0);
        for name in quoted_includes(file) {
            let written = &file.text[name.clone()];
            let Some(meant) = meant_file(file.path(), written, &paths) else { continue };
            let note = format!(
                "includes \"{}\", which is taken to be {}",
                visible(written),
                visible(meant)
            );
            if !file.notes.contains(&note) {
                file.notes.push(note);
            }
            text.extend([&file.text[copied..name.start], &relative(file.path(), meant)]);
            copied = name.end;
        }
        file.text = text + &file.text[copied..];
    }
}

/// The paths that `file` includes, whether or not they exist.
pub fn included_paths(file: &File) -> Vec<String> {
    let names = quoted_includes(file).into_iter();
    names.filter_map(|name| resolve(file.path(), &file.text[name])).collect()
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

/// Nothing when the include works as it is, or when no one file fits.
fn meant_file<'a>(from: &str, written: &str, paths: &[&'a str]) -> Option<&'a str> {
    if resolve(from, written).is_some_and(|path| paths.contains(&path.as_str())) {
        return None;
    }
    let written = written.replace('\\', "/").to_lowercase();
    let beside = resolve(&from.to_lowercase(), &written);
    let only = |fits: &dyn Fn(String) -> bool| {
        let others = paths.iter().filter(|&&path| path != from && !path.contains(['"', '\n']));
        let mut fitting = others.filter(|path| fits(path.to_lowercase()));
        fitting.next().filter(|_| fitting.next().is_none()).copied()
    };
    only(&|path| Some(path) == beside)
        .or_else(|| only(&|path| format!("/{path}").ends_with(&format!("/{written}"))))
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
