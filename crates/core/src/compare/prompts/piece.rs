//! Where the prompt may start, in what a program printed before one wait.

use super::{ResultForms, lines};

const PROMPT_ENDINGS: [&str; 5] = [":", "?", ">", "：", "？"];

/// The end of a line is looked at only up to this length, or each cut would cost the whole line.
const LONGEST_ENDING: usize = 256;

/// Tells a result from a prompt.
pub struct Results<'a> {
    forms: [&'a ResultForms; 2],
    ignore_case: bool,
    /// The unfinished lines before the first wait and the last, where a prompt most often stands alone.
    lone_prompts: [&'a [u8]; 2],
}

impl<'a> Results<'a> {
    pub fn new(forms: [&'a ResultForms; 2], ignore_case: bool, before_waits: &[&'a [u8]]) -> Self {
        let ends = [before_waits.first(), before_waits.last()];
        let lone_prompts = ends.map(|text| unfinished_line(text.copied().unwrap_or_default()));
        Self { forms, ignore_case, lone_prompts }
    }

    fn has(&self, line: &[u8]) -> bool {
        self.forms.iter().any(|forms| forms.has(line, self.ignore_case))
    }

    /// How long a start of an unfinished line is surely a result: `5 ` in `5 Next: `, if the program
    /// also asks `Next: `. A prompt without words shows nothing, since `1> ` may follow `> `.
    fn start_of(&self, line: &[u8]) -> usize {
        if !asks(line) && self.has(line) {
            return line.len();
        }
        let prompts = self.lone_prompts.into_iter().filter(|prompt| has_words(prompt));
        let mut starts = prompts.filter_map(|prompt| line.strip_suffix(prompt));
        starts.find(|start| self.has(start)).map_or(0, <[u8]>::len)
    }
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a [u8],
    /// Where its last result ends. All before that counts.
    pub least: usize,
    /// Where its last finished line ends.
    pub finished: usize,
    results: &'a Results<'a>,
}

impl<'a> Piece<'a> {
    pub fn new(text: &'a [u8], results: &'a Results<'a>) -> Self {
        let unfinished = unfinished_line(text);
        let finished = text.len() - unfinished.len();
        let least = match results.start_of(unfinished) {
            0 => {
                let free = lines(&text[..finished]).rev().take_while(|line| !results.has(line));
                finished - free.map(<[u8]>::len).sum::<usize>()
            }
            length => finished + length,
        };
        Self { text, least, finished, results }
    }

    /// Whether all from `cut` on may be a prompt.
    pub fn may_cut(&self, cut: usize) -> bool {
        let (before, after) = self.text.split_at(cut);
        if cut <= self.least {
            return cut == self.least;
        }
        if cut <= self.finished {
            return before.ends_with(b"\n");
        }
        let ends_in_result = after.len() <= LONGEST_ENDING && self.results.start_of(after) > 0;
        !splits_token(before, after) && !ends_in_result
    }

    /// Leaves out only an unfinished line that plainly asks.
    pub fn before_plain_prompt(&self) -> usize {
        if asks(&self.text[self.finished..]) { self.finished } else { self.text.len() }
    }
}

pub fn unfinished_line(text: &[u8]) -> &[u8] {
    &text[memchr::memrchr(b'\n', text).map_or(0, |end| end + 1)..]
}

pub fn asks(line: &[u8]) -> bool {
    PROMPT_ENDINGS.iter().any(|ending| line.trim_ascii_end().ends_with(ending.as_bytes()))
}

pub fn has_words(text: &[u8]) -> bool {
    text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

/// A prompt does not start inside a number or a word: `70` is not the answer `7` and a prompt `0`.
fn splits_token(before: &[u8], after: &[u8]) -> bool {
    matches!(
        (before, after),
        ([.., b'0'..=b'9'], [b'0'..=b'9', ..] | [b'.' | b',', b'0'..=b'9', ..])
            | ([.., b'0'..=b'9', b'.'] | [.., b'-'], [b'0'..=b'9', ..])
            | ([.., b'a'..=b'z' | b'A'..=b'Z'], [b'a'..=b'z', ..])
            | ([.., b'A'..=b'Z'], [b'A'..=b'Z'] | [b'A'..=b'Z', ..b'a' | b'{'.., ..])
            | (_, [0x80..=0xbf, ..])
    )
}
