//! What one stream or one file must hold, and how it falls short.

use super::pattern::Pattern;
use super::text::{Outcome, compare};
use super::token::common_prefix;
use crate::model::text::{counted, shortened, visible};
use crate::model::{Comparison, Content, Difference, Mode};
use memchr::memmem;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub enum Matcher {
    /// Becomes `Text` or `Bytes` when the case is made ready.
    AskReference,
    /// Compared as the group says. A file that had to be cleaned is right as it was stored too.
    Text {
        clean: Content,
        as_stored: Option<Content>,
    },
    Bytes(Content),
    /// Each of these, in order.
    Contains(Vec<String>),
    Regex(Pattern),
    Anything,
}

#[derive(Debug)]
pub struct Miss {
    /// One bounded line that is safe for a terminal.
    pub reason: String,
    /// The tokens are right, and only their layout is not.
    pub is_layout: bool,
    /// Where two texts first part.
    pub difference: Option<Difference>,
}

impl Miss {
    pub fn new(reason: String) -> Self {
        Self { reason, is_layout: false, difference: None }
    }
}

impl Matcher {
    pub fn text(text: impl Into<Content>) -> Self {
        Self::Text { clean: text.into(), as_stored: None }
    }

    /// For what a program made: text if it looks like text, and otherwise byte for byte.
    pub fn like(made: Vec<u8>) -> Self {
        let is_text = !has_binary_bytes(&made) && str::from_utf8(&made).is_ok();
        if is_text { Self::text(made) } else { Self::Bytes(made.into()) }
    }

    pub fn whole(&self) -> Option<&Content> {
        match self {
            Self::Text { clean: whole, .. } | Self::Bytes(whole) => Some(whole),
            _ => None,
        }
    }

    /// What a pattern asks for, to follow the word "should". Nothing for any other matcher.
    pub fn demand(&self) -> Option<String> {
        match self {
            Self::Contains(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| quoted(part)).collect();
                Some(format!("contain {}", parts.join(", then ")))
            }
            Self::Regex(pattern) => Some(format!("match {}", quoted(pattern.as_str()))),
            _ => None,
        }
    }

    pub fn miss(&self, comparison: &Comparison, found: &[u8]) -> Option<Miss> {
        match self {
            Self::Text { clean, as_stored } => {
                let is_as_stored = |it: &Content| compare(comparison, it, found) == Outcome::Match;
                let miss = text_miss(comparison, clean, found)?;
                if as_stored.iter().any(is_as_stored) { None } else { Some(miss) }
            }
            Self::Bytes(wanted) => first_wrong_byte(wanted, found).map(Miss::new),
            Self::Contains(parts) => first_absent_part(comparison, parts, found).map(Miss::new),
            Self::Regex(pattern) if !pattern.is_found_in(found, comparison.ignore_case) => {
                Some(Miss::new(format!("nothing matches {}", quoted(pattern.as_str()))))
            }
            Self::Regex(_) | Self::Anything | Self::AskReference => None,
        }
    }
}

/// Control bytes that no text has. A bell, a backspace and a colour's escape are text.
pub fn has_binary_bytes(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| matches!(byte, 0..=6 | 0x0e..=0x1a | 0x1c..=0x1f))
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(&visible(text), 72))
}

fn text_miss(comparison: &Comparison, wanted: &[u8], found: &[u8]) -> Option<Miss> {
    let (is_layout, difference) = match compare(comparison, wanted, found) {
        Outcome::Match => return None,
        Outcome::Layout(difference) => (true, difference),
        Outcome::Wrong(difference) => (false, difference),
    };
    let reason = difference.describe(wanted, found);
    Some(Miss { reason, is_layout, difference: Some(difference) })
}

fn first_wrong_byte(wanted: &[u8], found: &[u8]) -> Option<String> {
    let sizes = format!("there should be {}, not {}", counted(wanted.len(), "byte"), found.len());
    let offset = common_prefix(wanted, found);
    let place = format!("the byte at offset {offset}");
    let difference = match (wanted.get(offset), found.get(offset)) {
        (None, None) => return None,
        (Some(wanted), Some(found)) => format!("{place} should be {wanted:#04x}, not {found:#04x}"),
        (Some(wanted), None) => format!("{place} should be {wanted:#04x}, and is missing"),
        (None, Some(found)) => format!("{place}, {found:#04x}, is extra"),
    };
    Some(if wanted.len() == found.len() { difference } else { format!("{difference}; {sizes}") })
}

fn first_absent_part(comparison: &Comparison, parts: &[String], found: &[u8]) -> Option<String> {
    let found = as_compared(comparison, found);
    let mut rest = &found[..];
    for (index, part) in parts.iter().enumerate() {
        let sought = as_compared(comparison, part.as_bytes());
        let Some(start) = memmem::find(rest, &sought) else {
            return Some(match memmem::find(&found, &sought) {
                Some(_) => {
                    format!("{} should come after {}", quoted(part), quoted(&parts[index - 1]))
                }
                None => format!("{} is missing", quoted(part)),
            });
        };
        rest = &rest[start + sought.len()..];
    }
    None
}

/// Without what the comparison ignores: letter case, the CR of a CRLF, or all layout.
fn as_compared(comparison: &Comparison, text: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(text.len());
    for &byte in text {
        if comparison.mode == Mode::Tokens && byte.is_ascii_whitespace() {
            kept.extend((kept.last() != Some(&b' ')).then_some(b' '));
        } else if comparison.mode == Mode::Lines && byte == b'\n' {
            kept.pop_if(|last| *last == b'\r');
            kept.push(byte);
        } else {
            kept.push(if comparison.ignore_case { byte.to_ascii_lowercase() } else { byte });
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(matcher: &Matcher, comparison: Comparison, found: &[u8]) -> Option<String> {
        matcher.miss(&comparison, found).map(|miss| miss.reason)
    }

    #[test]
    fn parts_must_come_in_order_and_not_overlap() {
        let matcher = Matcher::Contains(vec!["ab".into(), "bc\n".into()]);
        let reason = |found: &str| reason(&matcher, Comparison::default(), found.as_bytes());
        assert_eq!(reason("x ab bc\r\n"), None);
        assert_eq!(reason("abc\n").unwrap(), r"`bc\n` should come after `ab`");
        assert_eq!(reason("AB bc\n").unwrap(), "`ab` is missing");
    }

    #[test]
    fn patterns_ignore_what_the_comparison_ignores() {
        let lenient = Comparison { mode: Mode::Tokens, ignore_case: true, ..Comparison::default() };
        let regex = Matcher::Regex(Pattern::new(r"^total:\s+\d+$").unwrap());
        for matcher in [Matcher::Contains(vec!["total: 5".into()]), regex] {
            assert_eq!(reason(&matcher, lenient, b"\xff\nTOTAL:\t 5\r\nbye"), None);
            assert!(reason(&matcher, Comparison::default(), b"TOTAL: 5\n").is_some());
        }
    }

    #[test]
    fn binary_data_is_compared_byte_for_byte() {
        let matcher = Matcher::like(b"\0\x01 \n".to_vec());
        let reason = |found: &[u8]| reason(&matcher, Comparison::default(), found);
        assert_eq!(reason(b"\0\x01 \n"), None);
        assert_eq!(reason(b"\0\xff \n").unwrap(), "the byte at offset 1 should be 0x01, not 0xff");
        assert!(
            reason(b"\0\x01 ").unwrap().ends_with("is missing; there should be 4 bytes, not 3")
        );
        assert!(
            reason(b"\0\x01 \n\n").unwrap().starts_with("the byte at offset 4, 0x0a, is extra")
        );
    }

    #[test]
    fn data_is_binary_even_where_it_is_valid_utf_8_with_no_nul() {
        assert!(matches!(Matcher::like(b"\x03a\x01 ".to_vec()), Matcher::Bytes(_)));
        assert!(matches!(Matcher::like(b"\x1b[1mbold\x07\n".to_vec()), Matcher::Text { .. }));
    }

    #[test]
    fn extracting_gives_a_line_for_each_match() {
        let values = |pattern, text: &str| {
            Pattern::new(pattern).unwrap().extract(text.as_bytes(), false).values
        };
        assert_eq!(values(r"(\w+)=(\d+)", "Enter: a=1, b=22"), "a 1\nb 22\n");
        assert_eq!(values(r"\d*", "x 12 y 3"), "12\n3\n");
        assert_eq!(values(r"(yes)|(no)", "no, yes"), "no\nyes\n");
    }
}
