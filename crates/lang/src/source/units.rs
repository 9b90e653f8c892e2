//! Which of a submission's files make up the program.

use super::error::SourceError;
use super::file::File;
use super::include::included_paths;
use super::signs::{
    does_something, is_entry, is_starter, main_offset, reads_input, reads_stdin, stem,
};
use seedjudge_core::model::Language;
use seedjudge_core::model::text::listed;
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
    entries.extend(java_entries(&with(|file| file.language == Language::Java)));
    entries.extend(described_entries(with(|file| matches!(file.language, Language::Other(_)))));
    // Beside a compiled program, a script that reads nothing is a tool and not a rival solution.
    let is_alone = sources.iter().all(|file| file.language == Language::Python);
    entries.extend(python_entries.into_iter().filter(|file| is_alone || reads_stdin(file)));

    let entry = match entries[..] {
        [entry] => entry,
        // The compiler says what is missing, and knows about a `main` that a macro makes.
        [] if rust_files.is_empty() && !c_units.is_empty() => c_units[0],
        [] if sources.len() == 1 => sources[0],
        [] if sources.iter().all(|file| file.language == Language::Java) => sources[0],
        [] => return Err(SourceError::NoMain(paths(sources))),
        _ if entries.iter().all(|entry| entry.language == entries[0].language) => {
            return Err(SourceError::SeveralMains(paths(&entries)));
        }
        _ => return Err(SourceError::SeveralLanguages(paths(&entries))),
    };
    if !entry.is_c_family() {
        // Rust and Python find the other files from the entry.
        let lists_all = !matches!(entry.language, Language::Rust | Language::Python);
        let others = sources
            .iter()
            .filter(|it| lists_all && it.language == entry.language && it.path() != entry.path());
        return Ok((entry.language, [entry].into_iter().chain(others.copied()).collect()));
    }
    let has_cpp = c_units.iter().any(|unit| unit.language == Language::Cpp);
    let is_bridged = || all.iter().any(|file| file.text.contains("extern \"C\""));
    if has_cpp && entry.language == Language::C && !is_bridged() {
        return Err(SourceError::MixedLanguages(paths(&c_units)));
    }
    Ok((if has_cpp { Language::Cpp } else { Language::C }, c_units))
}

/// Python files that define different things, and so are no rival versions of one another.
pub fn are_modules(files: &[&File]) -> bool {
    let mut defined = HashSet::new();
    files.iter().all(|file| {
        let code = &file.lexed().code;
        let heads = code
            .lines()
            .filter_map(|line| line.strip_prefix("def ").or(line.strip_prefix("class ")));
        let names: HashSet<_> =
            heads.filter_map(|head| head.split(['(', ':']).next()).map(str::to_owned).collect();
        file.language == Language::Python
            && names.into_iter().all(|name| name == "main" || defined.insert(name))
    })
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

/// Many a class has a `main` that tries it out. The program's is in a class that no other uses.
fn java_entries<'f, 'a>(files: &[&'f File<'a>]) -> Vec<&'f File<'a>> {
    let mains: Vec<_> = files.iter().copied().filter(|file| is_entry(file)).collect();
    let tops = preferring(mains, |file| !is_named_by_another(file, files, |it| it.lexed().code));
    preferring(tops.clone(), |file| stem(file) == "Main" && !is_doubtful(file, &tops, files))
}

/// Knowing no more of a language than its ending, go by the names of its files.
fn described_entries<'f, 'a>(files: Vec<&'f File<'a>>) -> Vec<&'f File<'a>> {
    let has_main =
        |file: &File| ["main", "Main"].iter().any(|name| file.lexed().find(&[name, "("]).is_some());
    let tops =
        preferring(files.clone(), |file| !is_named_by_another(file, &files, |it| it.text.clone()));
    let named = preferring(tops, |file| ["main", "index"].contains(&&*stem(file).to_lowercase()));
    preferring(named, has_main)
}

fn is_named_by_another(file: &File, files: &[&File], text: fn(&File) -> String) -> bool {
    let mut others =
        files.iter().filter(|other| other.path() != file.path() && other.text.contains(stem(file)));
    // The word is in nearly every program.
    stem(file) != "main"
        && others.any(|other| {
            text(other)
                .split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
                .any(|word| word == stem(file))
        })
}

/// The name `main` settles which file is run, unless another looks more like a solution.
fn is_doubtful(main: &File, entries: &[&File], files: &[&File]) -> bool {
    let lexed = main.lexed();
    let uses_a_module =
        files.iter().any(|other| stem(other) != stem(main) && lexed.find(&[stem(other)]).is_some());
    let others_read = entries.iter().any(|other| reads_input(other));
    is_starter(main, files) || (others_read && !reads_input(main) && !uses_a_module)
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
    preferring(entries.clone(), |file| is_main(file) && !is_doubtful(file, &entries, &files))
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
