//! What a program printed and what was typed to it, in the order that a terminal would show.

use super::Excerpt;
use serde::{Deserialize, Serialize};

/// How many of a dialogue's turns are kept as evidence, and how much of each part of a turn.
const TURNS_KEPT: usize = 8;
const PART_BYTES: usize = 512;

/// A moment at which a program waited for input. Waits with no output between them are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    /// How many bytes it had printed in all.
    pub printed: usize,
    /// How many bytes of the input had been typed in all, once it was answered.
    pub typed: usize,
    /// The last that it was answered with is the end of the input.
    pub ends_input: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialogue {
    /// All of the output, prompts included.
    pub printed: Vec<u8>,
    pub waits: Vec<Wait>,
    /// For each of the pieces, how long a start of it counts as output.
    pub counted: Vec<usize>,
    /// How many bytes after the last wait only end its prompt's line, and so are of that piece.
    pub late_line_end: usize,
}

/// One piece of output and what was typed after it, as a gradebook keeps them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub output: Excerpt,
    pub prompt: Excerpt,
    /// Empty for the end of the input. Absent where the program did not wait again.
    pub typed: Option<Excerpt>,
}

/// The turns that lead up to a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DialogueExcerpt {
    pub turns_before: usize,
    pub turns: Vec<Turn>,
    pub turns_after: usize,
}

impl Dialogue {
    /// At first everything counts.
    pub fn new(printed: Vec<u8>, waits: Vec<Wait>) -> Self {
        let mut dialogue = Self { printed, waits, counted: Vec::new(), late_line_end: 0 };
        dialogue.truncate(usize::MAX);
        dialogue
    }

    /// Forgets what happened after this much was printed.
    pub fn truncate(&mut self, bytes: usize) {
        self.printed.truncate(bytes);
        self.printed.shrink_to_fit();
        self.waits.retain(|wait| wait.printed <= self.printed.len());
        self.late_line_end = 0;
        self.counted = self.pieces().iter().map(|piece| piece.len()).collect();
    }

    /// The output before each wait, and then the rest.
    pub fn pieces(&self) -> Vec<&[u8]> {
        let piece = |index| &self.printed[self.start_of(index)..self.start_of(index + 1)];
        (0..=self.waits.len()).map(piece).collect()
    }

    /// Where a piece starts in all that was printed.
    pub fn start_of(&self, piece: usize) -> usize {
        let Some(wait) = piece.checked_sub(1) else { return 0 };
        let late = if piece == self.waits.len() { self.late_line_end } else { 0 };
        self.waits.get(wait).map_or(self.printed.len(), |wait| wait.printed + late)
    }

    /// The rest of the output, if the input ended on an unfinished line and the program then ended
    /// that line. At a terminal it must, since no Enter does.
    pub fn past_late_line_end(&self) -> Option<&[u8]> {
        let wait = self.waits.last().filter(|wait| wait.ends_input)?;
        match self.printed.split_at(wait.printed) {
            ([] | [.., b'\n'], _) => None,
            (_, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) => Some(rest),
            _ => None,
        }
    }

    /// The piece that has this offset into what counts, and the offset within that piece.
    pub fn locate(&self, mut offset: usize) -> Option<(usize, usize)> {
        for (piece, &counted) in self.counted.iter().enumerate() {
            if offset < counted {
                return Some((piece, offset));
            }
            offset -= counted;
        }
        None
    }

    /// Ends a little after the turn that has this offset into what counts, or else at the end.
    pub fn excerpt(&self, input: &[u8], fault: Option<usize>) -> DialogueExcerpt {
        let (pieces, at_fault) = (self.pieces(), fault.and_then(|offset| self.locate(offset)));
        let end = at_fault.map_or(pieces.len(), |(turn, _)| pieces.len().min(turn + 2));
        let start = end.saturating_sub(TURNS_KEPT);
        let turn = |index: usize| {
            let (output, prompt) = pieces[index].split_at(self.counted[index]);
            // The end of the input is shown on the prompt's line, and ends it.
            let late = if index + 1 == self.waits.len() { self.late_line_end } else { 0 };
            let prompt = &prompt[..prompt.len() - late];
            let typed_before = index.checked_sub(1).map_or(0, |last| self.waits[last].typed);
            let typed = self.waits.get(index).and_then(|wait| input.get(typed_before..wait.typed));
            let head = |part| Excerpt::head(part, PART_BYTES);
            Turn { output: head(output), prompt: head(prompt), typed: typed.map(head) }
        };
        let turns = (start..end).map(turn).collect();
        DialogueExcerpt { turns_before: start, turns, turns_after: pieces.len() - end }
    }
}
