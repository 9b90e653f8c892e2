//! Telling code from comments and literals, also in a text that does not parse.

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

/// The kind and the length of the comment or the literal that a text starts with.
pub type Masker = fn(&str) -> Option<(Kind, usize)>;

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
        let masker = crate::of(language).source_facts().masker.unwrap_or(double_quoted);
        while let Some(first) = text[code.len()..].chars().next() {
            let (start, rest) = (code.len(), &text[code.len()..]);
            let Some((kind, length)) = masker(rest) else {
                code += &rest[..code_length(rest).max(first.len_utf8())];
                continue;
            };
            let piece = &rest[..length];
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

    pub fn line_of(&self, offset: usize) -> usize {
        line_of(self.text, offset)
    }
}

/// Counted from 1.
pub fn line_of(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}

pub fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

/// A name, or a number with any digit separators, which would otherwise open a literal.
fn code_length(rest: &str) -> usize {
    let mut length = word_length(rest);
    while rest.starts_with(|c: char| c.is_ascii_digit())
        && let [b'\'', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] = rest.as_bytes()[length..]
    {
        length += 1 + word_length(&rest[length + 1..]);
    }
    length
}

/// The one kind of literal that nearly every language has.
fn double_quoted(rest: &str) -> Option<(Kind, usize)> {
    rest.starts_with('"').then(|| quoted(rest, "\"", false))
}

pub fn line_comment(rest: &str) -> (Kind, usize) {
    (Kind::Comment, rest.find('\n').unwrap_or(rest.len()))
}

/// A literal in which a backslash escapes the next character.
pub fn quoted(rest: &str, quote: &str, spans_lines: bool) -> (Kind, usize) {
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
pub fn until(rest: &str, opening_length: usize, closing: &str) -> (Kind, usize) {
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
    fn a_java_comment_ends_with_its_line() {
        assert_eq!(code(Language::Java, "a // C:\\\nb \"\"\"\n\" c\"\"\" d"), "a b \" d");
    }

    #[test]
    fn python_strings_may_span_lines() {
        assert_eq!(code(Language::Python, "a '''\n'#''' b // c # d\ne"), "a \" b / / c e");
    }
}
