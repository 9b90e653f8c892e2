//! What can be read of a language that is only described.

use super::Diagnostic;
use super::diagnostic::{is_quotation, path_and_line};
use super::ending::UNCAUGHT;
use seedjudge_core::model::{End, Execution};

/// Also reads an error with no label, as Go's are, and one with no location, as Node's are.
pub fn diagnostics(messages: &str) -> Vec<Diagnostic> {
    let labelled = Diagnostic::all_in(messages, &[]);
    if labelled.iter().any(Diagnostic::is_error) {
        return labelled;
    }
    let unlabelled = messages.lines().filter_map(|line| {
        let (start, text) = line.split_once(": ")?;
        if line.starts_with(' ')
            || is_quotation(line)
            || Diagnostic::of_line(line, "", &[]).is_some()
        {
            return None;
        }
        match path_and_line(start) {
            Some(_) => Some(Diagnostic::error(line, text, &[]).at(start)),
            None => start.ends_with("Error").then(|| Diagnostic::error(line, line, &[])),
        }
    });
    labelled.into_iter().chain(unlabelled).collect()
}

/// How Node and Go end a crash.
pub fn crash(execution: &Execution) -> Option<&'static str> {
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let says = |words| stderr.contains(words);
    let is_crash = match execution.end {
        End::Exited(1) => {
            stderr.lines().next_back().is_some_and(|line| line.starts_with("Node.js v"))
        }
        End::Exited(2) => says("\ngoroutine ") && (says("panic: ") || says("fatal error: ")),
        _ => false,
    };
    is_crash.then_some(UNCAUGHT)
}
