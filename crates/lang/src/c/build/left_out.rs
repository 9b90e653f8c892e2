//! Sources that are no units because an `#include` names them, which the compiler may never reach.

use crate::c::harness::includes_of;
use crate::harness::names::{functions_of, words};
use crate::source::file_name;
use seedjudge_core::model::{Language, Program, SourceFile};
use std::collections::HashSet;

/// The sources that some file of the program says it includes.
pub fn of(program: &Program) -> Vec<&SourceFile> {
    let included = included_by(&program.files);
    let is_left_out = |file: &&SourceFile| {
        matches!(Language::of_file(&file.path), Some(Language::C | Language::Cpp))
            && !program.units.contains(&file.path)
            && included.iter().any(|name| name == file_name(&file.path))
    };
    program.files.iter().filter(is_left_out).collect()
}

/// Those that only a header which no unit uses includes.
pub fn unreached(program: &Program) -> Vec<&SourceFile> {
    let mut reached: HashSet<_> = program.units.iter().map(|it| file_name(it).to_owned()).collect();
    loop {
        let read = program.files.iter().filter(|file| reached.contains(file_name(&file.path)));
        let (included, before) = (included_by(read), reached.len());
        reached.extend(included);
        if reached.len() == before {
            break;
        }
    }
    of(program).into_iter().filter(|file| !reached.contains(file_name(&file.path))).collect()
}

/// Those with a function that a harness's units name and do not define. The link succeeds without
/// them if the library has a function of that name, and then the library would be graded.
pub fn wanted_by_harness(program: &Program) -> Vec<&SourceFile> {
    let has_harness = program.units.iter().any(|unit| unit.starts_with("seedjudge_entry."));
    let mut sources = if has_harness { of(program) } else { Vec::new() };
    if sources.is_empty() {
        return sources;
    }
    let units: Vec<_> =
        program.files.iter().filter(|it| program.units.contains(&it.path)).cloned().collect();
    let texts: Vec<_> = units.iter().map(|it| String::from_utf8_lossy(&it.bytes)).collect();
    let (named, defined): (HashSet<_>, _) =
        (texts.iter().flat_map(|it| words(it)).collect(), functions_of(&units));
    sources.retain(|file| {
        let own = functions_of(std::slice::from_ref(*file));
        own.difference(&defined).any(|name| name != "main" && named.contains(name))
    });
    sources
}

/// The program with an error in each of `sources`, so that the compiler says which it reads.
pub fn marked(program: &Program, sources: &[&SourceFile]) -> Program {
    let mut marked = program.clone();
    for file in &mut marked.files {
        if let Some(index) = sources.iter().position(|it| it.path == file.path) {
            file.bytes.extend(format!("\n\n#error {}\n", mark(index)).bytes());
        }
    }
    marked
}

/// Those of `sources` that the build of [`marked`] did not read, and that none of those includes.
pub fn unread(sources: &[&SourceFile], messages: &str) -> Vec<String> {
    let unread = sources.iter().enumerate().filter(|(index, _)| !messages.contains(&mark(*index)));
    let unread: Vec<_> = unread.map(|(_, file)| *file).collect();
    let inner = included_by(unread.iter().copied());
    let paths = unread.iter().map(|file| file.path.clone());
    paths.filter(|path| inner.iter().all(|name| name != file_name(path))).collect()
}

fn mark(index: usize) -> String {
    format!("seedjudge_reads_{index}_")
}

fn included_by<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Vec<String> {
    let paths = files.into_iter().flat_map(|it| includes_of(&String::from_utf8_lossy(&it.bytes)));
    paths.map(|path| file_name(&path).to_owned()).collect()
}
