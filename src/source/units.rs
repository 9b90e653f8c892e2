//! Which of a submission's files make up the program.

use super::error::SourceError;
use super::file::File;
use super::include::included_paths;
use super::signs::{does_something, is_starter, main_offset, reads_input, reads_stdin, stem};
use crate::model::Language;
use crate::model::text::listed;
use std::collections::HashSet;

/// `sources` holds at least one file, and no header or empty one.
pub fn choose<'f, 'a>(
    sources: &[&'f File<'a>],
    all: &[File],
) -> Result<(Language, Vec<&'f File<'a>>), SourceError> {
    let with = |keep: fn(&File) -> bool| -> Vec<_> {
        sources.iter().copied().filter(|file| keep(file)).collect()
    };
    let c_units = c_units(with(|file| file.is_c_family()), all);
    let rust_files = with(|file| file.language == Language::Rust);
    let python_entries = python_entries(with(|file| file.language == Language::Python));

    let mut entries = c_entries(&c_units);
    entries.extend(rust_entries(&rust_files));
    // Beside a compiled program, a script that reads nothing is a tool and not a rival solution.
    let is_alone = c_units.is_empty() && rust_files.is_empty();
    entries.extend(python_entries.into_iter().filter(|file| is_alone || reads_stdin(file)));

    let entry = match entries[..] {
        [entry] => entry,
        // The compiler says what is missing, and knows about a `main` that a macro makes.
        [] if rust_files.is_empty() && !c_units.is_empty() => c_units[0],
        [] if sources.len() == 1 => sources[0],
        [] => return Err(SourceError::NoMain(paths(sources))),
        _ if entries.iter().all(|entry| entry.language == entries[0].language) => {
            return Err(SourceError::SeveralMains(paths(&entries)));
        }
        _ => return Err(SourceError::SeveralLanguages(paths(&entries))),
    };
    if !entry.is_c_family() {
        return Ok((entry.language, vec![entry]));
    }
    let has_cpp = c_units.iter().any(|unit| unit.language == Language::Cpp);
    let is_bridged = || all.iter().any(|file| file.text.contains("extern \"C\""));
    if has_cpp && entry.language == Language::C && !is_bridged() {
        return Err(SourceError::MixedLanguages(paths(&c_units)));
    }
    Ok((if has_cpp { Language::Cpp } else { Language::C }, c_units))
}

fn paths(files: &[&File]) -> String {
    listed(files.iter().map(|file| file.path()))
}

/// The files that pass `test`, or all of them when none does.
fn preferring<'f, 'a>(files: Vec<&'f File<'a>>, test: impl Fn(&File) -> bool) -> Vec<&'f File<'a>> {
    if files.len() < 2 {
        return files;
    }
    let passing: Vec<_> = files.iter().copied().filter(|file| test(file)).collect();
    if passing.is_empty() { files } else { passing }
}

/// A source that another includes would define everything twice if it were compiled as well.
fn c_units<'f, 'a>(sources: Vec<&'f File<'a>>, all: &[File]) -> Vec<&'f File<'a>> {
    let is_kept = |file: &File| sources.iter().any(|source| source.path() == file.path());
    let includers = all.iter().filter(|file| file.is_header || is_kept(file));
    let included: HashSet<String> = includers.flat_map(included_paths).collect();
    preferring(sources, |file| !included.contains(file.path()))
}

fn c_entries<'f, 'a>(units: &[&'f File<'a>]) -> Vec<&'f File<'a>> {
    let mains = units.iter().copied().filter(|unit| main_offset(unit).is_some()).collect();
    preferring(mains, |unit| main_offset(unit).is_some_and(|at| !is_conditional(unit, at)))
}

/// Whether `offset` is under an `#if`, as the `main` of a module's self-test is.
fn is_conditional(file: &File, offset: usize) -> bool {
    let lexed = file.lexed();
    let count = |directive: &str| {
        let lines = lexed.code[..offset].lines();
        let directives = lines.filter_map(|line| line.trim_start().strip_prefix('#'));
        directives.filter(|rest| rest.trim_start().starts_with(directive)).count()
    };
    count("if") > count("endif")
}

fn rust_entries<'f, 'a>(files: &[&'f File<'a>]) -> Vec<&'f File<'a>> {
    let mains = files.iter().copied().filter(|file| main_offset(file).is_some()).collect();
    let modules = names_after(&["mod"], files);
    preferring(mains, |file| !modules.contains(stem(file)))
}

fn python_entries<'f, 'a>(files: Vec<&'f File<'a>>) -> Vec<&'f File<'a>> {
    let imported = names_after(&["import", "from"], &files);
    let is_top = |file: &File| !imported.contains(stem(file));
    let is_main = |file: &File| matches!(stem(file), "main" | "__main__");
    let top_reads_input = files.len() > 1 && files.iter().any(|f| is_top(f) && reads_input(f));
    // A benchmark or a plot imports the solution, and is no more the program for that.
    let stands_alone = |file: &File| {
        (is_main(file) || !top_reads_input)
            && file.lexed().find(&["if", "__name__"]).is_some()
            && reads_input(file)
    };
    let entries = preferring(files.clone(), |file| is_top(file) || stands_alone(file));
    let entries = preferring(entries, does_something);
    // The name settles it, unless another file looks more like a solution.
    let is_doubtful = |main: &File| {
        let uses_a_module = files
            .iter()
            .any(|other| main.lexed().find(&[stem(other)]).is_some() && !is_main(other));
        let others_read = entries.iter().any(|other| reads_input(other));
        is_starter(main, &files) || (others_read && !reads_input(main) && !uses_a_module)
    };
    preferring(entries.clone(), |file| is_main(file) && !is_doubtful(file))
}

/// The words that follow one of the `keywords` on a line, other than the file's own name.
fn names_after(keywords: &[&str], files: &[&File]) -> HashSet<String> {
    let mut names = HashSet::new();
    // A test imports the solution, and is no more the program for that.
    let is_test = |file: &File| stem(file).to_lowercase().contains("test");
    for file in files.iter().filter(|file| files.len() > 1 && !is_test(file)) {
        for line in file.lexed().code.lines() {
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let named = words.skip_while(|word| !keywords.contains(word));
            names.extend(named.filter(|&word| word != stem(file)).map(str::to_owned));
        }
    }
    names
}
