//! The names that javac and java go by. They are read from the tree's tokens, which are right also
//! where a source has a mistake, or is in a newer Java than the grammar's.

use crate::java::Java;
use crate::source::Sources;
use crate::syntax::{Node, Tree};

const TYPES: [&str; 4] = ["class", "interface", "enum", "record"];

/// The class that has `void main(`, as `java` takes it: `lab.Outer$Inner`. A `main` outside any
/// class belongs to one that is named after the file.
pub fn main_class(tree: &Tree, file_stem: &str) -> Option<String> {
    let (words, is_main) = words(tree);
    // One for each open brace.
    let (mut open, mut declared) = (Vec::new(), None);
    let mut found: Option<Vec<&str>> = None;
    for index in 0..words.len() {
        match words[index..] {
            [kind, name, next, ..] if declares(kind, name, next) => declared = Some(name),
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            _ if is_main[index] => {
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
pub fn name_for_file(tree: &Tree, file_stem: &str) -> String {
    let (words, is_main) = words(tree);
    let (mut depth, mut is_public, mut public) = (0, false, Vec::new());
    let mut has_bare_main = false;
    for index in 0..words.len() {
        match words[index..] {
            ["{", ..] => (depth, is_public) = (depth + 1, false),
            ["}", ..] => depth -= 1,
            ["public", ..] if depth == 0 => is_public = true,
            _ if is_main[index] && depth == 0 => has_bare_main = true,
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
    word.starts_with(|c: char| !c.is_ascii_digit())
        && word.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
}

/// Each token, and whether it is the name of a `main`.
fn words<'t>(tree: &'t Tree) -> (Vec<&'t str>, Vec<bool>) {
    let mains: Vec<_> = Java.mains(tree).iter().map(|main| main.bytes().start).collect();
    let word = |token: Node<'t>| (token.text(), mains.binary_search(&token.bytes().start).is_ok());
    tree.root().tokens().map(word).unzip()
}
