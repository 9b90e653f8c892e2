//! The signs in a source of what it is for, in whichever language.

use super::file::{File, Files};
use std::collections::HashSet;

/// More words than any editor's template has.
const LONGEST_STARTER: usize = 120;

/// A new project's first file, left as it was: it at most greets, and uses no other source.
pub fn is_starter(file: &File, sources: &[&File]) -> bool {
    const HARMLESS_CALLS: [&str; 10] =
        ["main", "print", "printf", "println", "puts", "for", "if", "system", "format", "print_hi"];
    let lexed = file.lexed();
    let words: Vec<_> = lexed.words().into_iter().map(|(_, word)| word).collect();
    if words.len() > LONGEST_STARTER || !file.is_entry() || file.reads_input() {
        return false;
    }
    let is_defined_here = |name: &str| words.windows(2).any(|pair| pair == ["def", name]);
    let is_harmless = |name: &str| {
        !name.starts_with(char::is_alphabetic)
            || HARMLESS_CALLS.contains(&name)
            || is_defined_here(name)
    };
    let greets = |(_, literal): (usize, &str)| {
        let literal = literal.trim_start_matches(['"', '\'']).to_lowercase();
        ["hello", "hi,"].iter().any(|greeting| literal.starts_with(greeting))
    };
    let prints =
        words.iter().any(|word| word.starts_with("print") || ["puts", "cout"].contains(word));
    let imports = |other: &&File| words.windows(2).any(|pair| pair == ["import", other.stem()]);
    words.windows(2).all(|pair| pair[1] != "(" || is_harmless(pair[0]))
        && (!prints || lexed.literals().any(greets))
        && !words.contains(&"from")
        && !sources.iter().any(imports)
}

/// The files that pass `test`, or all of them when none does.
pub fn preferring<'f>(files: Files<'f>, test: impl Fn(&File) -> bool) -> Files<'f> {
    if files.len() < 2 {
        return files;
    }
    let passing: Vec<_> = files.iter().copied().filter(|file| test(file)).collect();
    if passing.is_empty() { files } else { passing }
}

/// Knowing no more of a language than its ending, go by the names of its files.
pub fn entries_by_name<'f>(files: &[&'f File<'f>]) -> Files<'f> {
    let tops =
        preferring(files.to_vec(), |file| !is_named_by_another(file, files, |it| it.text.clone()));
    let named = preferring(tops, |file| ["main", "index"].contains(&&*file.stem().to_lowercase()));
    preferring(named, |file| file.is_entry())
}

pub fn has_main(file: &File) -> bool {
    if file.support().grammar().parser.is_some() {
        return file.text.contains("main")
            && file.tree().is_some_and(|tree| !file.support().mains(&tree).is_empty());
    }
    // A line that starts with a word, as no comment does, and goes on to `main(`.
    file.lexed().code.lines().filter_map(|line| line.split_once('(')).any(|(head, _)| {
        let name = head.split_whitespace().next_back().unwrap_or_default();
        name.eq_ignore_ascii_case("main")
            && head.trim_start().starts_with(|c: char| c.is_ascii_alphabetic())
    })
}

pub fn is_named_by_another(file: &File, files: &[&File], text: fn(&File) -> String) -> bool {
    let mut others =
        files.iter().filter(|other| other.path != file.path && other.text.contains(file.stem()));
    // The word is in nearly every program.
    file.stem() != "main"
        && others.any(|other| {
            text(other)
                .split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
                .any(|word| word == file.stem())
        })
}

/// The name `main` decides which file is run, unless another looks more like a solution.
pub fn is_doubtful(main: &File, entries: &[&File], files: &[&File]) -> bool {
    let lexed = main.lexed();
    let uses_a_module = files
        .iter()
        .any(|other| other.stem() != main.stem() && lexed.find(&[other.stem()]).is_some());
    let others_read = entries.iter().any(|other| other.reads_input());
    is_starter(main, files) || (others_read && !main.reads_input() && !uses_a_module)
}

/// The words that follow one of the `keywords` on a line, other than the file's own name.
pub fn names_after(keywords: &[&str], files: &[&File]) -> HashSet<String> {
    let mut names = HashSet::new();
    // A test imports the solution, and is no more the program for that.
    let is_test = |file: &File| file.stem().to_lowercase().contains("test");
    for file in files.iter().filter(|file| files.len() > 1 && !is_test(file)) {
        for line in file.lexed().code.lines() {
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let named = words.skip_while(|word| !keywords.contains(word));
            names.extend(named.filter(|&word| word != file.stem()).map(str::to_owned));
        }
    }
    names
}
