//! A dialogue as the lines that a terminal would show.

use seedjudge_core::model::text::{counted, shortened, visible_lines};
use seedjudge_core::model::{DialogueExcerpt, Excerpt};
use serde::Serialize;

/// Earlier turns are left out to keep to this.
const LINES: usize = 24;
const LINES_OF_A_PART: usize = 10;
const CHARACTERS_OF_A_PART: usize = 200;

#[derive(Serialize)]
pub struct DialogueView {
    pub lines: Vec<Vec<Part>>,
}

#[derive(Serialize)]
pub struct Part {
    pub kind: PartKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PartKind {
    Output,
    Prompt,
    Typed,
    /// Our own words.
    Aside,
}

impl DialogueView {
    pub(super) fn new(excerpt: &DialogueExcerpt) -> Self {
        // The last three always stay: the fault, what was typed before it, and what followed.
        let spare = excerpt.turns.len().saturating_sub(3);
        let mut views = (0..spare).map(|skipped| Self::without_first(skipped, excerpt));
        views
            .find(|view| view.lines.len() <= LINES)
            .unwrap_or_else(|| Self::without_first(spare, excerpt))
    }

    fn without_first(skipped: usize, excerpt: &DialogueExcerpt) -> Self {
        let mut view = Self { lines: vec![Vec::new()] };
        view.note_turns(excerpt.turns_before.saturating_add(skipped), "earlier turn");
        for turn in &excerpt.turns[skipped..] {
            view.add(PartKind::Output, &turn.output);
            view.add(PartKind::Prompt, &turn.prompt);
            match &turn.typed {
                Some(typed) if typed.total_bytes == 0 => view.end_with("(end of input)".into()),
                Some(typed) => view.add(PartKind::Typed, typed),
                None => {}
            }
        }
        view.note_turns(excerpt.turns_after, "more turn");
        view.lines.pop_if(|line| line.is_empty());
        view
    }

    fn add(&mut self, kind: PartKind, part: &Excerpt) {
        let mut lines = part.bytes.split_inclusive(|&byte| byte == b'\n');
        for line in lines.by_ref().take(LINES_OF_A_PART) {
            let text = line.strip_suffix(b"\n");
            self.push(kind, shortened(&visible_lines(text.unwrap_or(line)), CHARACTERS_OF_A_PART));
            if text.is_some() || kind == PartKind::Typed {
                self.lines.push(Vec::new());
            }
        }
        if lines.next().is_some() || part.is_cut_short() {
            self.end_with("…".into());
        }
    }

    fn note_turns(&mut self, count: usize, noun: &str) {
        if count > 0 {
            self.end_with(format!("… {}", counted(count, noun)));
        }
    }

    fn end_with(&mut self, aside: String) {
        self.push(PartKind::Aside, aside);
        self.lines.push(Vec::new());
    }

    fn push(&mut self, kind: PartKind, text: String) {
        if let Some(line) = self.lines.last_mut() {
            line.push(Part { kind, text });
        }
    }
}
