//! Guessing where an input holds a list of items, and the count that goes with it. Pure.

use std::ops::Range;

type Span = Range<usize>;

/// How far into an input counts are looked for. Later ones come into reach as it shrinks.
const LINES_SEARCHED: usize = 40;
const TOKENS_SEARCHED: usize = 8;

pub struct List<'a> {
    text: &'a [u8],
    /// Comes before the items.
    count: Option<Span>,
    span: Span,
    pub items: Vec<&'a [u8]>,
    separator: &'static [u8],
}

impl<'a> List<'a> {
    fn new(
        text: &'a [u8],
        count: Option<&Span>,
        items: &[Span],
        separator: &'static [u8],
    ) -> Option<Self> {
        let span = items.first()?.start..items.last()?.end;
        let items = items.iter().map(|item| &text[item.clone()]).collect();
        Some(Self { text, count: count.cloned(), span, items, separator })
    }

    /// The whole input with only these items, and its count to match.
    pub fn with(&self, items: &[&[u8]]) -> Vec<u8> {
        let text = replaced(self.text, &self.span, &items.join(self.separator));
        match &self.count {
            Some(count) => replaced(&text, count, items.len().to_string().as_bytes()),
            None => text,
        }
    }
}

pub fn replaced(text: &[u8], span: &Span, with: &[u8]) -> Vec<u8> {
    [&text[..span.start], with, &text[span.end..]].concat()
}

/// Each list whose length is a number that stands before it.
pub fn counted(text: &[u8]) -> Vec<List<'_>> {
    let (lines, mut lists) = (lines(text), Vec::new());
    for (index, line) in lines.iter().enumerate().take(LINES_SEARCHED) {
        let (own, below) = (tokens(text, line), &lines[index + 1..]);
        let next = below.first().map(|line| tokens(text, line)).unwrap_or_default();
        for (position, token) in own.iter().enumerate().take(TOKENS_SEARCHED) {
            let Some(count) = number::<usize>(&text[token.clone()]).filter(|&count| count > 1)
            else {
                continue;
            };
            let mut add = |items: &[Span], separator| {
                if items.len() == count {
                    lists.extend(List::new(text, Some(token), items, separator));
                }
            };
            add(&own[position + 1..], b" ");
            add(&next, b" ");
            if let [word] = &next[..] {
                add(&characters(word), b"");
            }
            if below.len() > count && below.len().is_multiple_of(count) {
                let block = |lines: &[Span]| lines[0].start..lines[lines.len() - 1].end;
                add(&below.chunks(below.len() / count).map(block).collect::<Vec<_>>(), b"\n");
            }
            // A number further down is more likely an item than a count of lines.
            if index == 0 || own.len() == 1 {
                add(&below[..count.min(below.len())], b"\n");
            }
        }
    }
    lists
}

/// The lines, the tokens of each line and the letters of each word, with no count to keep.
pub fn uncounted(text: &[u8]) -> Vec<List<'_>> {
    let lines = lines(text);
    let mut lists = Vec::from_iter(List::new(text, None, &lines, b"\n"));
    for line in lines.iter().take(LINES_SEARCHED) {
        let tokens = tokens(text, line);
        lists.extend(List::new(text, None, &tokens, b" "));
        let is_word = |token: &&Span| text[(*token).clone()].iter().all(u8::is_ascii_alphabetic);
        let words = tokens.iter().take(TOKENS_SEARCHED).filter(is_word);
        lists.extend(words.filter_map(|word| List::new(text, None, &characters(word), b"")));
    }
    lists
}

pub fn number<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// Without their line ends.
pub fn lines(text: &[u8]) -> Vec<Span> {
    split(text, &(0..text.len() - usize::from(text.ends_with(b"\n"))), |&byte| byte == b'\n')
        .collect()
}

pub fn tokens(text: &[u8], within: &Span) -> Vec<Span> {
    split(text, within, u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect()
}

fn characters(word: &Span) -> Vec<Span> {
    word.clone().map(|at| at..at + 1).collect()
}

fn split(text: &[u8], within: &Span, at: fn(&u8) -> bool) -> impl Iterator<Item = Span> {
    text[within.clone()].split(at).scan(within.start, |start, part| {
        let span = *start..*start + part.len();
        *start = span.end + 1;
        Some(span)
    })
}
