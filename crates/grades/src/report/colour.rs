//! The terminal's colours. Each only repeats what the words beside it say.

use anstyle::{AnsiColor, Style};
use seedjudge_core::model::Verdict;
use std::fmt::Display;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const HINT: Style = AnsiColor::Cyan.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => RED.bold(),
        Verdict::JudgeError => AnsiColor::Magenta.on_default().bold(),
        Verdict::Presentation
        | Verdict::TimeLimit
        | Verdict::MemoryLimit
        | Verdict::OutputLimit => WARNING,
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
