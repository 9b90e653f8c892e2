//! What an output's difference from the answer says about its cause.

use super::{Cause, Finding, number, quoted};
use seedjudge_core::compare::{Comparison, Difference, Mode, Outcome, compare, is_space, tokens};
use seedjudge_core::model::text::{counted, is_invisible};

/// Longer texts skip the checks that sort or copy.
const COPY_LIMIT: usize = 2 << 20;
const PROMPT_WORDS: [&str; 12] = [
    "enter", "input", "please", "type", "result", "answer", "output", " is", "輸入", "输入", "：",
    "？",
];

/// The one cause that accounts for the difference, if there is one.
pub fn diagnose(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Finding> {
    let at = match compare(comparison, answer, output) {
        Outcome::Match => return None,
        Outcome::Layout(at) => return Some(layout(comparison, answer, output, at)),
        Outcome::Wrong(at) => at,
    };
    let pair =
        Pair { comparison: Comparison { mode: Mode::Tokens, ..*comparison }, answer, output };
    no_output(output)
        .or_else(|| pair.invisible_byte(at))
        .or_else(|| pair.letter_case())
        .or_else(|| number::format(comparison, answer, output))
        .or_else(|| number::overflow(comparison, answer, output))
        .or_else(|| pair.split_differently())
        .or_else(|| pair.wrong_length())
        .or_else(|| pair.prompt())
        .or_else(|| pair.line_order())
        .or_else(|| pair.punctuation())
}

pub fn no_output(output: &[u8]) -> Option<Finding> {
    let text = "the program ends without printing anything. Does every path reach the printing, and does it print to standard output?";
    tokens(output).next().is_none().then(|| Finding::new(Cause::NoOutput, text))
}

fn layout(comparison: &Comparison, answer: &[u8], output: &[u8], at: Difference) -> Finding {
    let by_lines = Comparison { mode: Mode::Lines, ..*comparison };
    let next = (answer.get(at.answer_offset), output.get(at.output_offset));
    let counts = |text| lines(text).map(|line| tokens(line).count());
    let detail = if compare(&by_lines, answer, output) == Outcome::Match {
        match next {
            (Some(b'\n'), None) => "the newline at the very end is missing",
            (None, Some(b'\n')) => "there is a newline too many at the very end",
            (_, Some(b'\r')) => "lines end in \\r\\n, and should end in \\n alone",
            (Some(b' ' | b'\t'), _) => "a line should end in a blank, and does not",
            _ => "a line ends in a blank that should not be there",
        }
    } else if !counts(answer).eq(counts(output)) {
        "the lines break in other places"
    } else if next.0 == Some(&b'\n')
        || next.1 == Some(&b'\n')
        || line_count(answer) != line_count(output)
    {
        "the blank lines differ"
    } else if next.0 == Some(&b'\t') || next.1 == Some(&b'\t') {
        "one has a tab where the other has not"
    } else {
        "the number of spaces differs. Check the format string and its field widths"
    };
    Finding::new(Cause::Spacing, format!("every value is right, but {detail}."))
}

/// The lines that are not blank, trimmed.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

fn line_count(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text.trim_ascii_end()).count() + 1
}

struct Pair<'a> {
    /// Blind to layout.
    comparison: Comparison,
    answer: &'a [u8],
    output: &'a [u8],
}

impl Pair<'_> {
    fn is_too_long(&self) -> bool {
        self.answer.len().max(self.output.len()) > COPY_LIMIT
    }

    fn invisible_byte(&self, at: Difference) -> Option<Finding> {
        let (before, rest) = self.output.split_at(at.output_offset);
        // The difference may lie in the middle of a character.
        let start = before.iter().rev().take(3).position(|byte| byte & 0xc0 == 0xc0);
        let is_inside = rest.first().is_some_and(|byte| byte & 0xc0 == 0x80);
        let back = if is_inside { start.map_or(0, |back| back + 1) } else { 0 };
        let rest = self.output[before.len() - back..].trim_ascii_start();
        let chunk = rest[..rest.len().min(4)].utf8_chunks().next()?;
        let bytes = match chunk.valid().chars().next() {
            Some(character) if is_invisible(character) => &rest[..character.len_utf8()],
            None if str::from_utf8(self.answer).is_ok() => &rest[..1],
            _ => return None,
        };
        let origin = match bytes {
            [0] => "It is the byte that closes a string: does a loop go one character too far?",
            [0xff] => "It is EOF printed as a character: test for EOF before printing.",
            [8] => "A backspace only moves the cursor; it erases nothing from the output.",
            [0x1b] => "It starts a colour or cursor code, which is part of the output.",
            [_] => "Is a string missing its closing \\0, or a number printed with %c?",
            _ => "It may have been pasted into a string along with some text.",
        };
        let text = format!(
            "the output holds {}, which a screen does not show as text. {origin}",
            quoted(bytes)
        );
        Some(Finding::new(Cause::InvisibleByte, text))
    }

    fn letter_case(&self) -> Option<Finding> {
        let lenient = Comparison { ignore_case: true, ..self.comparison };
        if compare(&lenient, self.answer, self.output) != Outcome::Match {
            return None;
        }
        let mut pairs = tokens(self.answer).zip(tokens(self.output));
        let (wanted, printed) = pairs.find(|(a, b)| !self.comparison.accepts_token(a, b))?;
        let (wanted, printed) = (quoted(wanted), quoted(printed));
        let text = format!("only capital and small letters differ: {printed} should be {wanted}.");
        Some(Finding::new(Cause::LetterCase, text))
    }

    fn split_differently(&self) -> Option<Finding> {
        let characters = |text| tokens(text).flatten();
        if characters(self.answer).ne(characters(self.output)) {
            return None;
        }
        let detail = match tokens(self.output).count().cmp(&tokens(self.answer).count()) {
            std::cmp::Ordering::Less => "a space or a line break is missing",
            std::cmp::Ordering::Greater => "there is a space or a line break too many",
            // `1 11` for `11 1` is no matter of spacing.
            std::cmp::Ordering::Equal => return None,
        };
        Some(Finding::new(Cause::Spacing, format!("every character is right, but {detail}.")))
    }

    /// The two agree for as long as both last.
    fn wrong_length(&self) -> Option<Finding> {
        let mut pairs = tokens(self.answer).zip(tokens(self.output));
        if !pairs.all(|(wanted, printed)| self.comparison.accepts_token(wanted, printed)) {
            return None;
        }
        let (wanted, printed) = (tokens(self.answer).count(), tokens(self.output).count());
        if printed >= wanted {
            let extra: Vec<_> = tokens(self.output).skip(wanted).take(12).collect();
            let extra = quoted(extra.join(&b' '));
            let text = format!(
                "the whole answer is there, and then the program goes on to print {extra}."
            );
            return Some(Finding::new(Cause::ExtraOutput, text));
        }
        let (printed, wanted) = match (lines(self.output).count(), lines(self.answer).count()) {
            (printed, wanted) if printed < wanted => (printed, counted(wanted, "line")),
            _ => (printed, counted(wanted, "item")),
        };
        let text = format!(
            "the output is right as far as it goes, but stops after {printed} of {wanted}."
        );
        Some(Finding::new(Cause::CutShort, text))
    }

    /// Each line of the answer ends a line of the output, and the rest reads like a prompt.
    fn prompt(&self) -> Option<Finding> {
        if self.is_too_long() {
            return None;
        }
        let mut wanted = lines(self.answer).peekable();
        let mut first_prompt = None;
        for line in lines(self.output) {
            let before = wanted.peek().and_then(|wanted| line.strip_suffix(*wanted));
            let before = before.filter(|before| !cuts_a_word(before, line[before.len()]));
            if before.is_some() {
                wanted.next();
            }
            match before.unwrap_or(line) {
                [] => {}
                extra if is_prompt(extra) => drop(first_prompt.get_or_insert(extra)),
                _ => return None,
            }
        }
        let prompt = quoted(first_prompt?.trim_ascii());
        let text = format!(
            "the answer is there, but so is {prompt}. Print no prompt or label that the statement does not ask for."
        );
        wanted.peek().is_none().then(|| Finding::new(Cause::Prompt, text))
    }

    fn line_order(&self) -> Option<Finding> {
        if self.is_too_long() {
            return None;
        }
        let [mut wanted, mut printed] =
            [self.answer, self.output].map(|text| lines(text).collect::<Vec<_>>());
        let order = if wanted.iter().eq(printed.iter().rev()) { "reverse" } else { "another" };
        wanted.sort_unstable();
        printed.sort_unstable();
        let text = format!("the lines are the right ones, in {order} order.");
        // Among a few repeated lines, such as `yes` and `no`, two wrong ones can pass for a swap.
        let has_variety =
            4 * wanted.chunk_by(|left, right| left == right).count() > 3 * wanted.len();
        (wanted == printed && has_variety).then(|| Finding::new(Cause::LineOrder, text))
    }

    fn punctuation(&self) -> Option<Finding> {
        let text = "the words and numbers are right, and only the punctuation around them differs.";
        let is_alike =
            words(self.answer).next().is_some() && words(self.answer).eq(words(self.output));
        is_alike.then(|| Finding::new(Cause::Punctuation, text))
    }
}

/// A number may follow a prompt's last letter with no space, as after `input("Enter n")`.
fn cuts_a_word(before: &[u8], next: u8) -> bool {
    match before.last() {
        Some(last) if last.is_ascii_alphabetic() => !next.is_ascii_digit(),
        last => matches!(last, Some(b'0'..=b'9' | b'-' | b'.')),
    }
}

fn is_prompt(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let has_mark = text.trim_end().ends_with([':', '?', '=', '>']);
    has_mark
        || PROMPT_WORDS.iter().any(|word| text.contains(word)) && !text.trim_end().ends_with("not")
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = text.split(|&byte| is_space(byte) || b",;:!?'\"()[]".contains(&byte));
    words.map(|word| word.strip_suffix(b".").unwrap_or(word)).filter(|word| !word.is_empty())
}
