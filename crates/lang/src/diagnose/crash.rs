//! Telling a crash from an exit, where a runtime ends both with a status.

use super::message::path_and_line;
use super::{Code, Place};
use crate::harness::Report;
use seedjudge_core::model::{End, Execution, Language, Program};

/// Whether an exception or a panic that nothing caught ended the program.
pub fn is_uncaught(program: &Program, execution: &Execution) -> bool {
    let End::Exited(status @ 1..) = execution.end else { return false };
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let says = |words| stderr.contains(words);
    match (program.language, status) {
        (Language::C | Language::Cpp, _) => false,
        (Language::Rust, _) => status == 101 && says("panicked at "),
        (Language::Java, _) => status == 1 && says("Exception in thread \"main\" "),
        _ if matches!(Report::of(execution), Report::Raised) => true,
        // A described language may be any of these under another name.
        (_, 1) => ends_python(&Code::new(program), &stderr) || ends_node(&stderr),
        (_, 2) => says("\ngoroutine ") && (says("panic: ") || says("fatal error: ")),
        _ => false,
    }
}

/// A traceback starts at the frame that caught the exception, so one that a program prints itself
/// starts in a function, or in a `try` of the top level.
fn ends_python(code: &Code, stderr: &str) -> bool {
    let Some((_, trace)) = stderr.rsplit_once("Traceback (most recent call last):\n") else {
        return false;
    };
    let outermost = trace.lines().next().and_then(|line| line.strip_suffix(", in <module>"));
    let Some((_, location)) = outermost.and_then(|it| it.split_once("File \"")) else {
        // The members of an exception group follow its own traceback.
        return stderr.contains("  + Exception Group Traceback") && !prints_tracebacks(code);
    };
    let location = location.replace("\", line ", ":");
    let place = path_and_line(&location).and_then(|(path, line)| code.place(path, line));
    !(prints_tracebacks(code) && place.is_some_and(|place| is_in_try(code, place)))
}

fn prints_tracebacks(code: &Code) -> bool {
    ["print_exc", "format_exc", "print_exception", "format_exception", "exception", "exc_info"]
        .iter()
        .any(|name| code.find(&[name]).is_some())
}

fn is_in_try(code: &Code, place: Place) -> bool {
    let mut least_indent = usize::MAX;
    // The line is the program's word, and may be past the end of its file.
    let last = code.path(place).map_or(0, |_| place.line);
    for line in (1..=last).rev().map(|line| code.line(Place { line, ..place })) {
        let statement = line.trim_start();
        let indent = line.len() - statement.len();
        if !statement.is_empty() && indent < least_indent {
            if statement.starts_with("try:") {
                return true;
            }
            least_indent = indent;
        }
    }
    false
}

fn ends_node(stderr: &str) -> bool {
    stderr.lines().next_back().is_some_and(|line| line.starts_with("Node.js v"))
}
