//! Sources as students save them in, a program ready for its compiler out. Pure.

mod aside;
mod cargo;
mod data;
mod error;
mod file;
mod guard;
mod include;
mod interface;
pub mod java;
mod lexer;
mod repair;
mod signs;
#[cfg(test)]
mod tests;
mod text;
mod units;

pub use error::SourceError;
pub use file::cpp_feature;
pub use interface::{Definition, Sources};
pub use lexer::Lexed;
pub use repair::Repair;

use cargo::Project;
use file::{File, file_name};
use seedjudge_core::model::text::{listed, visible};
use seedjudge_core::model::{Description, KNOWN, Language, Program, SourceFile};
use std::collections::HashSet;

/// Picks the language and the units, and repairs a copy. The error says why a person must look.
pub fn prepare(
    originals: &[SourceFile],
    languages: &[Description],
    options: &Repair,
) -> Result<Program, SourceError> {
    prepare_as(Shape::Program, originals, languages, options)
}

/// What a problem takes a submission for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Program,
    /// Functions for the teacher's code to call. It need not have a `main`.
    Library,
}

pub fn prepare_as(
    shape: Shape,
    originals: &[SourceFile],
    languages: &[Description],
    options: &Repair,
) -> Result<Program, SourceError> {
    let mut files: Vec<File> =
        originals.iter().filter_map(|file| File::read(file, languages, options)).collect();
    // `a.c.txt` stands for `a.c` only where there is no such file.
    files.sort_by_key(|file| (file.path(), file.is_disguised()));
    files.dedup_by_key(|file| file.path());
    if options.enabled {
        include::repair_includes(&mut files);
    }
    let mut notes = Vec::new();
    let mut sources = usable_sources(&files, &mut notes)?;
    if sources.is_empty() {
        return Err(why_no_source(&files, originals, languages));
    }
    let aside = aside::set_aside(&mut sources);
    notes.extend(aside.iter().map(|(file, why)| format!("{} is left out: {why}", file.shown())));

    let has_rust = sources.iter().any(|file| file.language == Language::Rust);
    let project = if has_rust { Project::find(originals)? } else { None };
    let is_root =
        |file: &File| project.iter().any(|p| p.roots.iter().any(|root| root == file.path()));
    let is_library_root =
        |file: &File| shape == Shape::Library && file_name(file.path()) == "lib.rs";
    if sources.iter().any(|file| is_library_root(file)) {
        sources.retain(|file| is_library_root(file));
    } else if sources.iter().any(|file| is_root(file)) {
        sources.retain(|file| file.language != Language::Rust || is_root(file));
    }
    let (language, units) = match units::choose(&sources, &files) {
        Err(SourceError::SeveralMains(_))
            if shape == Shape::Library && units::are_modules(&sources) =>
        {
            (Language::Python, vec![sources[0]])
        }
        Err(SourceError::SeveralMains(_))
            if shape == Shape::Library
                && sources.iter().all(|it| it.language == Language::Java) =>
        {
            (Language::Java, sources.clone())
        }
        chosen => chosen?,
    };
    let project = project.filter(|_| language == Language::Rust);
    if let Some(project) = project.as_ref().filter(|_| !is_library_root(units[0])) {
        project.refuse_library_use(units[0], &files)?;
    }

    let has_rivals = sources.iter().filter(|file| signs::is_entry(file)).count() > 1;
    if (shape == Shape::Program && language == Language::Python && sources.len() > 1)
        || (language == Language::Java && has_rivals)
    {
        notes.push(format!("{} is the file that is run", units[0].shown()));
    }

    let edition = project.map(|project| project.edition);
    let (mut program, entry) = (Program::new(language), units[0].path());
    (program.edition, program.notes) = (edition, notes);
    for file in &files {
        if file.language == language || (file.is_c_family() && units[0].is_c_family()) {
            let is_unit = units.iter().any(|unit| unit.path() == file.path());
            let path = if is_unit {
                unit_path(file, languages, &mut program.notes)
            } else {
                file.path().to_owned()
            };
            if is_unit {
                // The entry comes first, where the language has use for that.
                let is_first = file.path() == entry && !file.is_c_family();
                program.units.insert(if is_first { 0 } else { program.units.len() }, path.clone());
            }
            add(&mut program, file, path, options);
        } else if !file.is_header && aside.iter().all(|(it, _)| it.path() != file.path()) {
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
fn usable_sources<'f, 'a>(
    files: &'f [File<'a>],
    notes: &mut Vec<String>,
) -> Result<Vec<&'f File<'a>>, SourceError> {
    let mut sources: Vec<&File> = Vec::new();
    for file in files.iter().filter(|file| !file.is_header) {
        if let Some(format) = file.other_format() {
            return Err(SourceError::NotText { path: file.shown(), format });
        }
        let is_copy = |earlier: &&&File| {
            (file.is_c_family() || file.language == Language::Java)
                && earlier.language == file.language
                && earlier.text == file.text
                && file::folder(earlier.path()) == file::folder(file.path())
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

/// Compilers go by a file's name: all by its ending and that in small letters, and javac by the rest.
fn unit_path(file: &File, languages: &[Description], notes: &mut Vec<String>) -> String {
    let language = languages.iter().find(|language| language.id == file.language);
    let known = language.map_or(&[][..], |language| &language.extensions);
    let (stem, ending) = file.path().rsplit_once('.').unwrap_or_default();
    let class = (file.language == Language::Java)
        .then(|| java::name_for_file(&file.lexed(), file_name(stem)));
    let path = match class {
        Some(class) => format!("{}{class}.java", file::folder(stem)),
        None if known.iter().any(|known| known == ending) => return file.path().to_owned(),
        None => {
            notes.push(format!("{} is built as {}", file.shown(), file.language));
            return format!("{stem}.{}", known[0]);
        }
    };
    if path != file.path() {
        notes.push(format!("{} is built as {}", file.shown(), visible(&path)));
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
