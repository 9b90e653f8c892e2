//! A difference in one line of words.

use super::{Difference, gap::line_ends, is_space, tokens};
use crate::model::text::{is_invisible, shortened, visible};
use unicode_normalization::char::is_combining_mark;

/// How many characters are shown on each side of the difference.
const BEFORE: usize = 44;
const AFTER: usize = 28;
/// Enough bytes for more characters than are ever shown.
const WINDOW: usize = 4 * (BEFORE + 2);

impl Difference {
    /// One bounded line that is safe for a terminal. The two values never look the same.
    pub fn describe(&self, answer: &[u8], output: &[u8]) -> String {
        let wanted = Place::new(answer, self.answer_offset);
        let printed = Place::new(output, self.output_offset);
        let line = wanted.line_number();
        let (wants_more, prints_more) = (wanted.has_more_tokens(), printed.has_more_tokens());

        if output.is_empty() || (wants_more && tokens(output).next().is_none()) {
            let what = if output.is_empty() { "nothing" } else { "only blanks" };
            return format!(
                "output line {line} should be {}; the program printed {what}",
                wanted.quoted()
            );
        }
        if tokens(answer).next().is_none() && prints_more {
            return format!("there should be no output; the program printed {}", printed.quoted());
        }
        if wanted.starts_line() && !prints_more && (wants_more || printed.is_past_last_line()) {
            return format!(
                "output line {line} should be {}; the output ends before it",
                wanted.quoted()
            );
        }
        if printed.starts_line() && !wants_more && (prints_more || wanted.is_past_last_line()) {
            let (line, extra) = (printed.line_number(), printed.quoted());
            return format!(
                "the output should end before line {line}; the program printed {extra}"
            );
        }
        let (wanted_text, printed_text) = told_apart(&wanted, &printed);
        let elsewhere = match printed.line_number() {
            other if other == line => String::new(),
            other => format!(" on line {other}"),
        };
        let look_alike = look_alike(&wanted, &printed, wanted_text == printed_text);
        format!(
            "output line {line} should be {wanted_text}; the program printed {printed_text}{elsewhere}{look_alike}"
        )
    }
}

/// The plainest rendering under which the two differ.
fn told_apart(wanted: &Place, printed: &Place) -> (String, String) {
    [Detail::Trimmed, Detail::TrailingBlanks, Detail::LineEnd, Detail::FromDifference]
        .into_iter()
        .map(|detail| (wanted.shown(detail), printed.shown(detail)))
        .find(|(wanted, printed)| wanted != printed)
        .unwrap_or_else(|| (wanted.quoted(), printed.quoted()))
}

/// Names the characters where the eye may not tell them apart, such as a Cyrillic `а` and an `a`.
fn look_alike(wanted: &Place, printed: &Place, shown_alike: bool) -> String {
    let [Some(wanted), Some(printed)] = [wanted.after, printed.after].map(first_character) else {
        return String::new();
    };
    let pair = [wanted, printed];
    let plainly_drawn = pair.iter().all(|&c| c != ' ' && !is_invisible(c));
    let confusable = wanted.is_ascii() != printed.is_ascii() && plainly_drawn;
    if wanted != printed && (shown_alike || confusable || pair.into_iter().any(is_combining_mark)) {
        format!(" (U+{:04X} in place of U+{:04X})", printed as u32, wanted as u32)
    } else {
        String::new()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Trimmed,
    TrailingBlanks,
    LineEnd,
    FromDifference,
}

/// A text, cut in two at the character where the difference is.
struct Place<'a> {
    before: &'a [u8],
    after: &'a [u8],
}

impl<'a> Place<'a> {
    fn new(text: &'a [u8], offset: usize) -> Self {
        let offset = offset.min(text.len());
        let spans_offset = |&start: &usize| {
            first_character(&text[start..]).is_some_and(|c| start + c.len_utf8() > offset)
        };
        let start = (offset.saturating_sub(3)..offset).find(spans_offset).unwrap_or(offset);
        let (before, after) = text.split_at(start);
        Self { before, after }
    }

    fn line_number(&self) -> usize {
        line_ends(self.before) + 1
    }

    fn has_more_tokens(&self) -> bool {
        !self.after.iter().all(|&byte| is_space(byte))
    }

    /// Whether only blanks come before it on its line.
    fn starts_line(&self) -> bool {
        self.before.iter().rev().take_while(|&&byte| byte != b'\n').all(|&byte| is_space(byte))
    }

    fn is_past_last_line(&self) -> bool {
        self.after.is_empty() && self.before.last().is_none_or(|&byte| byte == b'\n')
    }

    fn quoted(&self) -> String {
        self.shown(Detail::Trimmed)
    }

    fn shown(&self, detail: Detail) -> String {
        let before = &self.before[self.before.len().saturating_sub(WINDOW)..];
        let before = visible(before.rsplit(|&byte| byte == b'\n').next().unwrap_or(before));
        let before = match before.chars().count().checked_sub(BEFORE + 1) {
            _ if detail == Detail::FromDifference && !before.is_empty() => "…".to_owned(),
            Some(extra) => ['…'].into_iter().chain(before.chars().skip(extra + 1)).collect(),
            None => before,
        };

        let line_end = memchr::memchr(b'\n', self.after);
        let rest = &self.after[..line_end.unwrap_or(self.after.len())];
        let rest = match (detail, line_end) {
            (Detail::Trimmed, _) => rest.trim_ascii_end(),
            (Detail::LineEnd | Detail::FromDifference, Some(end)) => &self.after[..=end],
            _ => rest,
        };
        // Room that the start of the line leaves goes to its end.
        let room = AFTER + BEFORE.saturating_sub(before.chars().count());
        let after = shortened(&visible(&rest[..rest.len().min(WINDOW + 4 * AFTER)]), room);

        if before.is_empty() && after.is_empty() {
            return "an empty line".to_owned();
        }
        format!("`{before}{after}`")
    }
}

fn first_character(bytes: &[u8]) -> Option<char> {
    bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}
