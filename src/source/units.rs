//! Which of a submission's files make up the program.

use super::file::{File, file_name};
use super::include::included_paths;
use crate::model::Language;
use crate::model::text::listed;
use std::collections::HashSet;

/// `sources` holds at least one file, and no header or empty one.
pub fn choose<'f, 'a>(
    sources: &[&'f File<'a>],
    all: &[File],
) -> Result<(Language, Vec<&'f File<'a>>), String> {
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
    entries.extend(python_entries.into_iter().filter(|file| is_alone || reads_input(file)));

    let entry = match entries[..] {
        [entry] => entry,
        // The compiler says what is missing, and knows about a `main` that a macro makes.
        [] if rust_files.is_empty() && !c_units.is_empty() => c_units[0],
        [] if sources.len() == 1 => sources[0],
        [] => return Err(format!("none of {} has a main function", paths(sources))),
        _ => return Err(several_programs(&entries)),
    };
    if !entry.is_c_family() {
        return Ok((entry.language, vec![entry]));
    }
    let has_cpp = c_units.iter().any(|unit| unit.language == Language::Cpp);
    if has_cpp && entry.language == Language::C {
        return Err(format!("{} mix C and C++; keep one language", paths(&c_units)));
    }
    Ok((entry.language, c_units))
}

fn several_programs(entries: &[&File]) -> String {
    let paths = paths(entries);
    if entries.iter().all(|entry| entry.language == entries[0].language) {
        format!("there are several mains, in {paths}; keep only the one to grade")
    } else {
        format!(
            "there are several mains in different languages, in {paths}; keep only the one to grade"
        )
    }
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
    let includers = all.iter().filter(|file| file.is_c_family());
    let included: HashSet<String> = includers.flat_map(included_paths).collect();
    preferring(sources, |file| !included.contains(file.path()))
}

fn c_entries<'f, 'a>(units: &[&'f File<'a>]) -> Vec<&'f File<'a>> {
    let mains = units.iter().copied().filter(|unit| main_offset(unit).is_some()).collect();
    preferring(mains, |unit| main_offset(unit).is_some_and(|at| !is_conditional(unit, at)))
}

/// Where a function called `main` is defined outside any braces.
fn main_offset(file: &File) -> Option<usize> {
    let lexed = file.lexed();
    let words = lexed.words();
    let count = |brace| lexed.code.matches(brace).count();
    // Two branches of an `#if` may each open a brace, and a slip may leave one open.
    let is_depth_known = count('{') == count('}');
    let mut depth = 0_usize;
    for (index, &(offset, word)) in words.iter().enumerate() {
        match word {
            "{" => depth += usize::from(is_depth_known),
            "}" => depth = depth.saturating_sub(1),
            "main" if depth == 0 && words.get(index + 1).is_some_and(|next| next.1 == "(") => {
                let mut rest = words[index..].iter().take(100).skip_while(|next| next.1 != ")");
                if rest.nth(1).is_some_and(|next| next.1 != ";") {
                    return Some(offset);
                }
            }
            _ => {}
        }
    }
    None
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
    let entries = preferring(files, |file| is_top(file) || stands_alone(file));
    preferring(preferring(entries, does_something), is_main)
}

fn stem<'a>(file: &File<'a>) -> &'a str {
    file_name(file.path()).split('.').next().unwrap_or_default()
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

/// Whether a Python file has a top-level statement that is not a definition or an assignment.
fn does_something(file: &File) -> bool {
    let is_action = |line: &str| {
        let first = line.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
        let is_assignment = line.split('(').next().is_some_and(|start| start.contains('='));
        match first {
            "" | "def" | "async" | "class" | "import" | "from" => false,
            "if" | "for" | "while" | "with" | "try" => true,
            _ => !is_assignment,
        }
    };
    file.lexed().code.lines().any(is_action)
}

fn reads_input(file: &File) -> bool {
    let lexed = file.lexed();
    let ways: [&[&str]; 3] = [&["input", "("], &["stdin"], &["open", "(", "0"]];
    ways.iter().any(|way| lexed.find(way).is_some())
}
