//! Source text as lines of HTML, coloured by the part that each token plays.

use minijinja::HtmlEscape;
use seedjudge_lang::syntax::{Node, Role, Tree, grammar_for};
use std::fmt::Write;
use std::ops::Range;

/// About a thousand lines. A larger file stays plain, as broken code can be slow to parse.
const MAX_BYTES: usize = 40_000;

/// Each line of `text`, escaped. The ending of `path` tells the language, if any.
pub fn coloured_lines(path: &str, text: &str) -> Vec<String> {
    let mut html = String::with_capacity(text.len() * 2);
    let mut done = 0;
    for (bytes, class) in coloured_tokens(path, text) {
        let _ = write!(html, "{}", HtmlEscape(&text[done..bytes.start]));
        // Each line must stand alone, also in the middle of a long comment.
        for piece in text[bytes.clone()].split_inclusive('\n') {
            let (words, end) = piece.split_at(piece.trim_end_matches('\n').len());
            let _ = write!(html, "<span class=\"{class}\">{}</span>{end}", HtmlEscape(words));
        }
        done = bytes.end;
    }
    let _ = write!(html, "{}", HtmlEscape(&text[done..]));
    html.lines().map(str::to_owned).collect()
}

/// In order, and none inside another.
fn coloured_tokens(path: &str, text: &str) -> Vec<(Range<usize>, &'static str)> {
    let language = grammar_for(path).filter(|_| text.len() <= MAX_BYTES);
    let Some(Ok(tree)) = language.map(|it| Tree::parse(text, it)) else { return Vec::new() };
    let (mut tokens, mut done) = (Vec::new(), 0);
    for node in tree.root().descendants() {
        if node.bytes().start >= done
            && !node.text().is_empty()
            && let Some(class) = class_of(node)
        {
            done = node.bytes().end;
            tokens.push((node.bytes(), class));
        }
    }
    tokens
}

fn class_of(node: Node) -> Option<&'static str> {
    if node.is_comment() {
        return Some("is-comment");
    }
    if node.is_literal() {
        return Some("is-string");
    }
    if node.children().next().is_some() || node.is(Role::MacroText) || node.kind() == "ERROR" {
        return None;
    }
    if node.is_number() {
        return Some("is-number");
    }
    if node.kind().ends_with("identifier") {
        let is_defined = node.is_in(Role::Signature)
            || node.field() == Some("name") && node.is_in(Role::Function);
        return is_defined.then_some("is-function");
    }
    // A word that is nobody's name belongs to the language.
    let is_word = node.text().trim_start_matches('#').starts_with(char::is_alphabetic);
    is_word.then_some("is-keyword")
}
