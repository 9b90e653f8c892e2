//! What one of a problem's own programs said when it failed, made fit for a message.

use super::verdict;
use seedjudge_core::model::{Execution, Limits, text};

/// How a tool ended badly, with the start of what it said.
pub fn failure_of(execution: &Execution, limits: &Limits) -> String {
    let (ending, said) = (verdict::describe(execution.end, limits), last_words(execution));
    if said.is_empty() { ending } else { format!("{ending}: {said}") }
}

/// Standard error on one bounded line.
pub fn last_words(execution: &Execution) -> String {
    one_line(&String::from_utf8_lossy(&execution.stderr))
}

pub fn one_line(message: &str) -> String {
    let words: Vec<_> = message.split_whitespace().take(100).collect();
    text::shortened(&text::visible(words.join(" ")), 300)
}
