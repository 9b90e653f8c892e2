//! Sources as students save them in, a program ready for its compiler out. Pure.

mod aside;
mod data;
mod error;
mod file;
mod interface;
mod jupyter_names;
pub(crate) mod lexer;
mod notebooks;
pub(crate) mod patterns;
mod repair;
pub(crate) mod signs;
#[cfg(test)]
mod tests;
mod units;

pub use error::SourceError;
pub use interface::{Definition, SourceFacts, Sources};
pub use lexer::Lexed;
pub use notebooks::{script_of, with_scripts};
pub use repair::Repair;
pub use seedjudge_core::intake::file_name;

pub(crate) use file::{File, Files, folder, paths};
pub(crate) use lexer::{Masker, line_of};
pub(crate) use repair::Text;

use seedjudge_core::model::text::{listed, visible};
use seedjudge_core::model::{Description, KNOWN, Language, Program, SourceFile};
use std::collections::HashSet;

/// What a problem takes a submission for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Program,
    /// Functions for the teacher's code to call. It need not have a `main`.
    Library {
        /// Some cases run it as a program too.
        is_run: bool,
    },
}

/// All that was handed in, for a language to choose from.
#[derive(Clone, Copy)]
pub struct HandIn<'a> {
    pub(crate) shape: Shape,
    pub(crate) originals: &'a [SourceFile],
    /// The sources and the headers.
    pub(crate) files: &'a [File<'a>],
}

/// Picks the language and the units, and repairs a copy. The error says why a person must look.
pub fn prepare(
    shape: Shape,
    originals: &[SourceFile],
    languages: &[Description],
    options: &Repair,
) -> Result<Program, SourceError> {
    let mut files: Vec<File> =
        originals.iter().filter_map(|file| File::read(file, languages, options)).collect();
    // `a.c.txt` stands for `a.c` only where there is no such file.
    files.sort_by_key(|file| (file.path, file.is_disguised()));
    files.dedup_by_key(|file| file.path);
    if options.enabled {
        let paths: Vec<_> = files.iter().map(|file| file.path).collect();
        files.iter_mut().for_each(|file| file.support().repair_paths(file, &paths));
    }
    let mut notes = Vec::new();
    let mut sources = usable_sources(&files, &mut notes)?;
    if sources.is_empty() {
        return Err(why_no_source(&files, originals, languages));
    }
    let aside = aside::set_aside(&mut sources);
    notes.extend(aside.iter().map(|(file, why)| format!("{} is left out: {why}", file.shown())));

    let hand_in = HandIn { shape, originals, files: &files };
    let mut units = units::choose(sources, hand_in)?;
    let mut program = Program { notes, ..Program::new(units[0].language) };
    units[0].support().complete(&mut program, &mut units, hand_in)?;
    if units.len() > 1 && units[0].support().notes_entry(&units, shape) {
        program.notes.push(format!("{} is the file that is run", units[0].shown()));
    }
    if units[0].facts().builds_from_entry {
        units.truncate(1);
    }
    let (language, entry) = (program.language, units[0].path);
    program.units = units.iter().map(|it| unit_path(it, languages, &mut program.notes)).collect();
    for file in &files {
        if file.is_akin(language) {
            let unit = units.iter().position(|unit| unit.path == file.path);
            let path = unit.map_or(file.path, |index| &program.units[index]).to_owned();
            add(&mut program, file, path, options);
        } else if !file.is_header && aside.iter().all(|(it, _)| it.path != file.path) {
            program
                .notes
                .push(format!("{} is left out: the program is in {language}", file.shown()));
        }
    }
    let sources: HashSet<_> = files.iter().map(|file| &file.original.path).collect();
    let data: Vec<_> = originals.iter().filter(|file| !sources.contains(&file.path)).collect();
    program.data = data::placed(&data, entry, &program.files);
    add_named_data(&mut program, &data, &files)?;
    Ok(program)
}

/// The sources that are neither empty nor copies of one another.
fn usable_sources<'f>(
    files: &'f [File<'f>],
    notes: &mut Vec<String>,
) -> Result<Files<'f>, SourceError> {
    let mut sources: Vec<&File> = Vec::new();
    for file in files.iter().filter(|file| !file.is_header) {
        if let Some(format) = file.other_format() {
            return Err(SourceError::NotText { path: file.shown(), format });
        }
        let is_copy = |earlier: &&&File| {
            !file.facts().builds_from_entry
                && earlier.language == file.language
                && earlier.text == file.text
                && folder(earlier.path) == folder(file.path)
        };
        match sources.iter().find(is_copy) {
            Some(first) => notes.push(format!(
                "{} is left out: it is a copy of {}",
                file.shown(),
                first.shown()
            )),
            None if file.is_empty() => {}
            None => sources.push(file),
        }
    }
    Ok(sources)
}

fn why_no_source(
    files: &[File],
    originals: &[SourceFile],
    languages: &[Description],
) -> SourceError {
    let mut foreign =
        originals.iter().filter(|it| Description::of_file(languages, &it.path).is_none());
    if let Some(lacked) = foreign.find_map(|file| KNOWN.lacking(&file.path)) {
        return SourceError::Lacked(lacked);
    }
    let disguised = originals.iter().find_map(|file| {
        let (meant, added) = file.path.rsplit_once('.')?;
        let is_text = added.eq_ignore_ascii_case("txt") && Language::of_file(meant).is_some();
        is_text.then(|| (visible(&file.path), visible(file_name(meant))))
    });
    match (disguised, files.iter().find(|file| !file.is_header)) {
        (Some((path, meant)), _) => SourceError::Disguised { path, meant },
        (None, Some(empty)) => SourceError::Empty(empty.shown()),
        (None, None) if originals.is_empty() => SourceError::Nothing,
        (None, None) => SourceError::NoSource {
            endings: listed(languages.iter().map(|it| format!(".{}", it.extensions[0]))),
            files: listed(originals.iter().map(|file| &file.path)),
        },
    }
}

/// Compilers go by a file's name: all by its ending in small letters, and some by the rest.
fn unit_path(file: &File, languages: &[Description], notes: &mut Vec<String>) -> String {
    let language = languages.iter().find(|language| language.id == file.language);
    let known = language.map_or(&[][..], |language| &language.extensions);
    let (stem, ending) = file.path.rsplit_once('.').unwrap_or_default();
    let wanted = file.support().stem_for(file, file_name(stem));
    let ending = if known.iter().any(|known| known == ending) { ending } else { &known[0] };
    let path = format!("{}{}.{ending}", folder(stem), wanted.as_deref().unwrap_or(file_name(stem)));
    if path != file.path {
        let built = if wanted.is_some() { visible(&path) } else { file.language.to_string() };
        notes.push(format!("{} is built as {built}", file.shown()));
    }
    path
}

fn add(program: &mut Program, file: &File, path: String, options: &Repair) {
    let bytes = if options.enabled { file.text.as_bytes() } else { &file.original.bytes };
    if options.enabled {
        program.notes.extend(file.notes.iter().map(|note| format!("{} {note}", file.shown())));
    }
    program.files.push(SourceFile { path, bytes: bytes.to_vec() });
}

/// Keeps the other files that a source names, as `#include` and `include_str!` do.
fn add_named_data(
    program: &mut Program,
    data: &[&SourceFile],
    files: &[File],
) -> Result<(), SourceError> {
    let is_named = |data: &SourceFile| {
        let ends = ['"', '\''].map(|quote| format!("{}{quote}", file_name(&data.path)));
        files.iter().any(|file| ends.iter().any(|end| file.text.contains(end)))
    };
    program.files.extend(data.iter().copied().filter(|data| is_named(data)).cloned());
    program.files.sort_by(|left, right| left.path.cmp(&right.path));
    match program.files.windows(2).find(|pair| pair[0].path == pair[1].path) {
        Some(pair) => Err(SourceError::SameName(visible(&pair[0].path))),
        None => Ok(()),
    }
}
