//! A C or C++ source as its preprocessor sees it: lines of tokens.

use crate::model::Language;
use crate::source::Lexed;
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

/// Without what `#if 0` comments out. Any other condition may hold, so its lines stay.
pub fn live_lines(text: &str) -> Vec<Vec<Token>> {
    let mut lines = lines(text);
    let mut depth = 0;
    lines.retain(|line| {
        match (directive(line), depth) {
            (Some(("if", [zero])), 0) if &*zero.text == "0" => depth = 1,
            (Some(("if" | "ifdef" | "ifndef", _)), 1..) => depth += 1,
            (Some(("endif", _)), 1..) | (Some(("else" | "elif", _)), 1) => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    lines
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
