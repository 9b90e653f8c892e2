//! The names that javac and java go by.

use super::lexer::Lexed;

const TYPES: [&str; 4] = ["class", "interface", "enum", "record"];

/// The class that has `void main(`, as `java` takes it: `lab.Outer$Inner`. A `main` outside any
/// class belongs to one that is named after the file.
pub fn main_class(lexed: &Lexed, file_stem: &str) -> Option<String> {
    let words = words(lexed);
    // One for each open brace.
    let (mut open, mut declared) = (Vec::new(), None);
    let mut found: Option<Vec<&str>> = None;
    for index in 0..words.len() {
        match words[index..] {
            [kind, name, next, ..] if declares(kind, name, next) => declared = Some(name),
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] => {
                let names = open.iter().copied().collect::<Option<Vec<_>>>();
                // The outermost wins, and among those the one that the file is named after.
                let rank = |names: &Vec<&str>| (names.len(), names.first() != Some(&file_stem));
                found = found.into_iter().chain(names).min_by_key(rank);
            }
            _ => {}
        }
    }
    let class = Some(found?.join("$")).filter(|class| !class.is_empty());
    Some(package(&words) + class.as_deref().unwrap_or(file_stem))
}

/// What the file must be called, without `.java`: after its public class, if it has one.
pub fn name_for_file(lexed: &Lexed, file_stem: &str) -> String {
    let words = words(lexed);
    let (mut depth, mut is_public, mut public) = (0, false, Vec::new());
    let mut has_bare_main = false;
    for index in 0..words.len() {
        match words[index..] {
            ["{", ..] => (depth, is_public) = (depth + 1, false),
            ["}", ..] => depth -= 1,
            ["public", ..] if depth == 0 => is_public = true,
            ["void", "main", "(", ..] if depth == 0 => has_bare_main = true,
            [kind, name, next, ..] if is_public && declares(kind, name, next) => public.push(name),
            _ => {}
        }
    }
    match public.first() {
        _ if has_bare_main && !is_name(file_stem) => "Main".to_owned(),
        Some(name) if !has_bare_main && !public.contains(&file_stem) => (*name).to_owned(),
        _ => file_stem.to_owned(),
    }
}

/// With its last dot, or empty.
fn package(words: &[&str]) -> String {
    match words {
        ["package", rest @ ..] => {
            rest.iter().take_while(|&&word| word != ";").copied().chain(["."]).collect()
        }
        _ => String::new(),
    }
}

/// `record` is also a name for a variable, and `class` also ends `String.class`.
fn declares(kind: &str, name: &str, next: &str) -> bool {
    TYPES.contains(&kind) && is_name(name) && (kind != "record" || ["(", "<"].contains(&next))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit()) && word.chars().all(is_in_names)
}

fn is_in_names(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// Names may be in any script, where the lexer's words are ASCII.
fn words<'a>(lexed: &'a Lexed) -> Vec<&'a str> {
    let mut words = Vec::new();
    for piece in lexed.code.split_inclusive(|c| !is_in_names(c)) {
        let (name, mark) = piece.split_at(piece.trim_end_matches(|c| !is_in_names(c)).len());
        words.extend([name, mark.trim()].into_iter().filter(|word| !word.is_empty()));
    }
    words
}
