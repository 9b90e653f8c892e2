//! The signs in a source of what it is for.

use super::file::{File, file_name};
use super::java;
use seedjudge_core::model::Language;

/// More words than any editor's template has.
const LONGEST_STARTER: usize = 120;

pub fn stem<'a>(file: &File<'a>) -> &'a str {
    file_name(file.path()).split('.').next().unwrap_or_default()
}

/// Whether a program could start in it.
pub fn is_entry(file: &File) -> bool {
    match file.language {
        Language::Python => does_something(file),
        Language::Java => java::main_class(&file.lexed(), "").is_some(),
        _ => main_offset(file).is_some(),
    }
}

/// Where a function called `main` is defined outside any braces.
pub fn main_offset(file: &File) -> Option<usize> {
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

/// Whether a Python file has a top-level statement that is not a definition or an assignment.
pub fn does_something(file: &File) -> bool {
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

/// From standard input or from its arguments.
pub fn reads_input(file: &File) -> bool {
    reads_stdin(file) || has_any(file, &["argv [ 1", "argparse", "env : : args"])
}

pub fn reads_stdin(file: &File) -> bool {
    let ways: &[&str] = match file.language {
        Language::Python => &["input (", "stdin", "open ( 0", "fileinput"],
        Language::Rust => &["stdin"],
        Language::Java => &["System . in", "readln", "StdIn", "args [ 0"],
        _ => &["scanf", "scanf_s", "getchar", "gets", "stdin", "cin", "read ( 0"],
    };
    has_any(file, ways)
}

/// Each phrase is words with blanks between them.
fn has_any(file: &File, phrases: &[&str]) -> bool {
    let lexed = file.lexed();
    phrases.iter().any(|phrase| lexed.find(&phrase.split(' ').collect::<Vec<_>>()).is_some())
}

/// A new project's first file, left as it was: it at most greets, and uses no other source.
pub fn is_starter(file: &File, sources: &[&File]) -> bool {
    const HARMLESS_CALLS: [&str; 10] =
        ["main", "print", "printf", "println", "puts", "for", "if", "system", "format", "print_hi"];
    let lexed = file.lexed();
    let words: Vec<_> = lexed.words().into_iter().map(|(_, word)| word).collect();
    if words.len() > LONGEST_STARTER || !is_entry(file) || reads_input(file) {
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
    let imports = |other: &&File| words.windows(2).any(|pair| pair == ["import", stem(other)]);
    words.windows(2).all(|pair| pair[1] != "(" || is_harmless(pair[0]))
        && (!prints || lexed.literals().any(greets))
        && !words.contains(&"from")
        && !sources.iter().any(imports)
}
