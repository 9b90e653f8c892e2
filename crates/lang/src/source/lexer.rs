//! Just enough of each language to tell code from comments and literals.

use seedjudge_core::model::Language;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    /// A string or a character, with its quotes.
    Literal,
    /// A literal that is never closed.
    Unclosed,
}

/// A source, with its comments and literals found.
pub struct Lexed<'a> {
    pub text: &'a str,
    /// The text with comments blanked and each literal turned into `"` and blanks. Offsets and
    /// line ends are those of `text`.
    pub code: String,
    pub spans: Vec<(Kind, Range<usize>)>,
}

impl<'a> Lexed<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        let (mut code, mut spans) = (String::with_capacity(text.len()), Vec::new());
        while code.len() < text.len() {
            let start = code.len();
            let (kind, length) = next_piece(&text[start..], language);
            let piece = &text[start..start + length];
            let Some(kind) = kind else {
                code += piece;
                continue;
            };
            code.push(if kind == Kind::Comment { ' ' } else { '"' });
            code.extend(piece.bytes().skip(1).map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            spans.push((kind, start..start + length));
        }
        Self { text, code, spans }
    }

    /// Each name, number and punctuation mark of the code, with its offset.
    pub fn words(&self) -> Vec<(usize, &str)> {
        let (mut words, mut start) = (Vec::new(), 0);
        while let Some(first) = self.code[start..].chars().next() {
            let length = word_length(&self.code[start..]).max(first.len_utf8());
            if !first.is_whitespace() {
                words.push((start, &self.code[start..start + length]));
            }
            start += length;
        }
        words
    }

    /// Where these words first stand in a row.
    pub fn find(&self, phrase: &[&str]) -> Option<usize> {
        if !phrase.iter().all(|word| self.code.contains(word)) {
            return None;
        }
        let spells = |window: &&[(usize, &str)]| window.iter().map(|(_, word)| word).eq(phrase);
        self.words().windows(phrase.len()).find(spells).map(|window| window[0].0)
    }

    /// Each literal with its quotes, and its offset.
    pub fn literals(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let literals = self.spans.iter().filter(|(kind, _)| *kind != Kind::Comment);
        literals.map(|(_, range)| (range.start, &self.text[range.clone()]))
    }

    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset]).count() + 1
    }
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

/// The kind (none for code) and the length of what `rest` starts with.
fn next_piece(rest: &str, language: Language) -> (Option<Kind>, usize) {
    let found = match language {
        Language::Rust => rust_piece(rest),
        Language::Python => python_piece(rest),
        Language::Java if rest.starts_with("\"\"\"") => python_piece(rest),
        _ => c_piece(rest),
    };
    let first = rest.chars().next().map_or(0, char::len_utf8);
    match found {
        Some((kind, length)) => (Some(kind), length),
        None if rest.starts_with(|c: char| c.is_ascii_digit()) => (None, number_length(rest)),
        None => (None, word_length(rest).max(first)),
    }
}

/// Takes in C++'s digit separators, which would otherwise open a character literal.
fn number_length(rest: &str) -> usize {
    let mut length = word_length(rest);
    while let [b'\'', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] = rest.as_bytes()[length..] {
        length += 1 + word_length(&rest[length + 1..]);
    }
    length
}

fn c_piece(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => {
            let is_spliced =
                |&end: &usize| rest[..end].trim_end_matches([' ', '\r']).ends_with('\\');
            let end = rest.match_indices('\n').map(|(end, _)| end).find(|end| !is_spliced(end));
            Some((Kind::Comment, end.unwrap_or(rest.len())))
        }
        [b'/', b'*', ..] => Some((Kind::Comment, until(rest, 2, "*/").1)),
        [b'"' | b'\'', ..] => Some(quoted(rest, &rest[..1], false)),
        _ => {
            let (prefix, after) = rest.split_at(word_length(rest));
            let after = after.strip_prefix('"')?;
            ["R", "LR", "uR", "UR", "u8R"].contains(&prefix).then_some(())?;
            let delimiter = &after[..after.bytes().take(17).position(|byte| byte == b'(')?];
            Some(until(rest, prefix.len() + delimiter.len() + 2, &format!("){delimiter}\"")))
        }
    }
}

fn rust_piece(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(line_comment(rest)),
        [b'/', b'*', ..] => Some((Kind::Comment, nested_comment_length(rest.as_bytes()))),
        [b'"', ..] => Some(quoted(rest, "\"", true)),
        [b'\'', second, ..] => {
            let is_character = *second == b'\\' || rest.chars().nth(2) == Some('\'');
            is_character.then(|| quoted(rest, "'", false))
        }
        _ => {
            let (prefix, after) = rest.split_at(word_length(rest));
            ["r", "br", "cr"].contains(&prefix).then_some(())?;
            let hashes = &after[..after.bytes().take_while(|&byte| byte == b'#').count()];
            after[hashes.len()..].starts_with('"').then_some(())?;
            Some(until(rest, prefix.len() + hashes.len() + 1, &format!("\"{hashes}")))
        }
    }
}

fn python_piece(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'#', ..] => Some(line_comment(rest)),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => Some(quoted(rest, &rest[..3], true)),
        [b'"' | b'\'', ..] => Some(quoted(rest, &rest[..1], false)),
        _ => None,
    }
}

fn line_comment(rest: &str) -> (Kind, usize) {
    (Kind::Comment, rest.find('\n').unwrap_or(rest.len()))
}

fn nested_comment_length(rest: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < rest.len() {
        (depth, at) = match rest[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

/// A literal in which a backslash escapes the next character.
fn quoted(rest: &str, quote: &str, spans_lines: bool) -> (Kind, usize) {
    let mut at = quote.len();
    while let Some(here) = rest.as_bytes().get(at..) {
        match here {
            _ if here.starts_with(quote.as_bytes()) => return (Kind::Literal, at + quote.len()),
            [b'\n', ..] if !spans_lines => return (Kind::Unclosed, at),
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    (Kind::Unclosed, rest.len())
}

/// A literal without escapes.
fn until(rest: &str, opening_length: usize, closing: &str) -> (Kind, usize) {
    match rest[opening_length..].find(closing) {
        Some(length) => (Kind::Literal, opening_length + length + closing.len()),
        None => (Kind::Unclosed, rest.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(language: Language, text: &str) -> String {
        let lexed = Lexed::new(text, language);
        assert_eq!(lexed.code.len(), text.len());
        lexed.words().iter().map(|(_, word)| *word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn c_comments_and_literals_hide_what_they_hold() {
        assert_eq!(code(Language::C, "a /* \" */ b // c \\\n d\n e"), "a b e");
        assert_eq!(code(Language::C, r#"a "x\"//" b '"' c "\\" d"#), r#"a " b " c " d"#);
        assert_eq!(code(Language::C, "#error don't\nb"), "# error don \" b");
        assert_eq!(code(Language::Cpp, "1'000 a R\"x(\n)\" )x\" b"), "1 ' 000 a \" b");
    }

    #[test]
    fn a_rust_lifetime_opens_no_literal() {
        assert_eq!(code(Language::Rust, r"&'a x '王' '\'' y"), "& ' a x \" \" y");
        assert_eq!(code(Language::Rust, "a /* /* */ b */ r#\"\"\\\"# c \"\n\" d"), "a \" c \" d");
    }

    #[test]
    fn python_strings_may_span_lines() {
        assert_eq!(code(Language::Python, "a '''\n'#''' b // c # d\ne"), "a \" b / / c e");
    }
}
