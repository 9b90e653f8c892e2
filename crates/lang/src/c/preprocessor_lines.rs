//! A C or C++ source as its preprocessor sees it: lines of tokens.

use crate::source::Lexed;
use seedjudge_core::model::{Language, SourceText};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct Token {
    pub text: Rc<str>,
    pub line: usize,
    /// Nothing stands between it and the token before.
    pub is_joined: bool,
    /// The macros that it came from, which it must not start again.
    pub origins: Rc<[Rc<str>]>,
}

/// `define` and what follows it, for a line that starts with `#define`.
pub fn directive(line: &[Token]) -> Option<(&str, &[Token])> {
    match line {
        [hash, word, rest @ ..] if &*hash.text == "#" => Some((&word.text, rest)),
        _ => None,
    }
}

/// Names that are set on other systems, or by a student for their own trials.
const SWITCHES: [&str; 8] =
    ["_WIN32", "_WIN64", "WIN32", "_MSC_VER", "__APPLE__", "DEBUG", "_DEBUG", "LOCAL"];

/// The switches that none of these sources defines.
pub fn unset_switches(sources: &[SourceText]) -> Vec<&'static str> {
    let mut unset = SWITCHES.to_vec();
    for line in sources.iter().flat_map(|source| lines(&source.text)) {
        if let Some(("define", [name, ..])) = directive(&line) {
            unset.retain(|it| **it != *name.text);
        }
    }
    unset
}

/// Without the branches of `#if` that are surely not built. Any other may be, so its lines stay.
pub fn live_lines(text: &str, unset: &[&str]) -> Vec<Vec<Token>> {
    let mut lines = lines(text);
    // For each open `#if`: whether this branch is dropped, and whether every later one is.
    let mut open: Vec<(bool, bool)> = Vec::new();
    lines.retain(|line| {
        match directive(line) {
            Some((word @ ("if" | "ifdef" | "ifndef" | "elif" | "else"), condition)) => {
                let is_settled = match word {
                    "elif" | "else" => open.pop().is_some_and(|(_, is_settled)| is_settled),
                    _ => open.last().is_some_and(|(is_dropped, _)| *is_dropped),
                };
                let holds = holds(word, condition, unset);
                open.push((is_settled || holds == Some(false), is_settled || holds == Some(true)));
            }
            Some(("endif", _)) => drop(open.pop()),
            _ => {}
        }
        open.last().is_none_or(|(is_dropped, _)| !is_dropped)
    });
    lines
}

/// Nothing where only the compiler knows.
fn holds(directive: &str, condition: &[Token], unset: &[&str]) -> Option<bool> {
    let words = condition.iter().map(|it| &*it.text);
    let words: Vec<_> = words.filter(|it| !["(", ")", "defined", "|"].contains(it)).collect();
    match words[..] {
        ["0"] => Some(false),
        ["1"] => Some(true),
        ["!", name] if unset.contains(&name) => Some(true),
        [_, ..] if words.iter().all(|name| unset.contains(name)) => Some(directive == "ifndef"),
        _ => None,
    }
}

/// Old C lets `main() {` leave out its `int`. The compiler allows that, and the grammar does not.
pub fn with_implicit_ints(tokens: &[Token]) -> Vec<Token> {
    let text = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("", |it| &*it.text);
    let (mut done, mut depth) = (Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let is_first = depth == 0 && ["", ";", "}", "static"].contains(&text(at.checked_sub(1)));
        // In `void (*handler)()`, the word before the bracket is a type.
        let has_parameters = text(Some(at + 1)) == "(" && text(Some(at + 2)) != "*";
        let lacks_type = is_first && has_parameters && token.text.starts_with(char::is_alphabetic);
        if lacks_type {
            done.push(Token { text: "int".into(), is_joined: false, ..token.clone() });
        }
        done.push(Token { is_joined: token.is_joined && !lacks_type, ..token.clone() });
        depth += i32::from(&*token.text == "{") - i32::from(&*token.text == "}");
    }
    done
}

fn lines(text: &str) -> Vec<Vec<Token>> {
    // A backslash joins two lines, even in the middle of a name.
    let (mut joined, mut line_starts) = (String::new(), Vec::new());
    for line in text.lines() {
        line_starts.push(joined.len());
        match line.trim_end().strip_suffix('\\') {
            Some(start) => joined += start,
            None => joined.extend([line, "\n"]),
        }
    }
    let lexed = Lexed::new(&joined, Language::Cpp);
    let literals: HashMap<_, _> = lexed.literals().filter(|(_, it)| !it.contains('\n')).collect();
    let spans = lexed.spans.iter().map(|(_, bytes)| bytes.clone());
    let mut comments = spans.filter(|bytes| joined[bytes.start..].starts_with('/')).peekable();
    let (mut lines, mut end): (Vec<Vec<Token>>, _) = (Vec::new(), 0);
    let origins: Rc<[_]> = Rc::new([]);
    for (start, word) in lexed.words() {
        // A line end inside a comment does not end a directive.
        let mut line_ends = lexed.code[end..start].matches('\n').count();
        while let Some(comment) = comments.next_if(|comment| comment.start < start) {
            line_ends -= joined[comment].matches('\n').count();
        }
        if line_ends > 0 || lines.is_empty() {
            lines.push(Vec::new());
        }
        let text = if word == "\"" { literals.get(&start).unwrap_or(&"\"\"") } else { word };
        let line = line_starts.partition_point(|&line_start| line_start <= start);
        let token =
            Token { text: text.into(), line, is_joined: start == end, origins: origins.clone() };
        lines.last_mut().expect("a line was started above").push(token);
        end = start + word.len();
    }
    lines
}
