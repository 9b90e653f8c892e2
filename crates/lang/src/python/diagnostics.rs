//! Reading what the compiler and the runtime say.

use super::Python;
use crate::diagnose::diagnostic::Wordings;
use crate::diagnose::ending::UNCAUGHT;
use crate::diagnose::habit::Phrases;
use crate::diagnose::{Cause, Code, Diagnostic, Diagnostics, Finding, Kind, Place, cited, quoted};
use crate::harness::Report;
use crate::syntax::Tree;
use seedjudge_core::model::{End, Execution, Language, Program};

const WORDINGS: &Wordings = &[
    ("Missing parentheses", Kind::CallWithoutParentheses),
    ("IndentationError", Kind::Indentation),
    ("TabError", Kind::Indentation),
];
const PRINTS_TRACEBACKS: [&str; 6] =
    ["print_exc", "format_exc", "print_exception", "format_exception", "exception", "exc_info"];

impl Diagnostics for Python {
    fn diagnostics(&self, messages: &str) -> Vec<Diagnostic> {
        let mut all = Diagnostic::all_in(messages, &[]);
        all.extend(syntax_error(messages));
        all
    }

    fn crash(&self, program: &Program, execution: &Execution) -> Option<&'static str> {
        let End::Exited(status @ 1..) = execution.end else { return None };
        let stderr = String::from_utf8_lossy(&execution.stderr);
        let is_uncaught = matches!(Report::of(execution), Report::Raised)
            || status == 1 && ends_in_traceback(&Code::new(program), &stderr);
        is_uncaught.then_some(UNCAUGHT)
    }

    /// It points at the innermost of the program's own lines.
    fn exception(&self, code: &Code, stderr: &str, is_output_right: bool) -> Option<Finding> {
        let trace = stderr.split_once("Traceback (most recent")?.1;
        let mut frames = trace.lines().rev().filter_map(frame);
        let place = frames.find_map(|(path, line)| code.place(path, line))?;
        let message = last_message(trace)?;
        let advice = advice(message, is_output_right).map(|it| format!(" {it}"));
        let text = format!("raises {}.{}", cited(message), advice.unwrap_or_default());
        Some(Finding::at(code, place, Cause::Exception, text))
    }

    fn telling_phrases(&self) -> Phrases {
        Phrases {
            opens_file: &["open ( \""],
            reads_input: &["stdin", "input"],
            other_generators: &["RandomState", "srandom", "srand48"],
            ..Phrases::default()
        }
    }
}

/// Reads `File "a.py", line 3, in main`.
fn frame(line: &str) -> Option<(&str, usize)> {
    let (path, rest) = line.trim_start().strip_prefix("File \"")?.split_once("\", line ")?;
    Some((path, rest.split(',').next()?.parse().ok()?))
}

fn last_message(trace: &str) -> Option<&str> {
    trace.lines().rfind(|line| line.starts_with(char::is_alphabetic))
}

fn syntax_error(messages: &str) -> Option<Diagnostic> {
    let printed = last_message(messages)?;
    let (text, (path, line)) = match messages.lines().rev().find_map(frame) {
        Some(frame) => (printed, frame),
        // `Sorry: IndentationError: unexpected indent (a.py, line 3)` has no traceback.
        None => {
            let error = printed.strip_prefix("Sorry: ")?.strip_suffix(')')?;
            let (start, line) = error.rsplit_once(", line ")?;
            let (text, name) = start.split_once(" (")?;
            (text, (name, line.parse().ok()?))
        }
    };
    Some(Diagnostic::error(printed, text, WORDINGS).at(&format!("{path}:{line}")))
}

/// A traceback starts at the frame that caught the exception, so one that a program prints itself
/// starts in a function, or in a `try` of the top level.
fn ends_in_traceback(code: &Code, stderr: &str) -> bool {
    let Some((_, trace)) = stderr.rsplit_once("Traceback (most recent call last):\n") else {
        return false;
    };
    let outermost = trace.lines().next().filter(|line| line.ends_with(", in <module>"));
    let Some((path, line)) = outermost.and_then(frame) else {
        // The members of an exception group follow its own traceback.
        return stderr.contains("  + Exception Group Traceback")
            && !code.has_any(&PRINTS_TRACEBACKS);
    };
    !(code.has_any(&PRINTS_TRACEBACKS)
        && code.place(path, line).is_some_and(|it| is_in_try(code, it)))
}

/// It parses the file itself, since a described language that runs Python has no trees.
fn is_in_try(code: &Code, place: Place) -> bool {
    let text = String::from_utf8_lossy(&code.program.files[place.file].bytes);
    Tree::parse(&text, Language::Python).is_ok_and(|tree| {
        let tries = tree.root().descendants().filter(|node| node.kind() == "try_statement");
        let mut bodies = tries.filter_map(|node| node.child("body"));
        bodies.any(|body| (body.line()..=body.last_line()).contains(&place.line))
    })
}

/// For the last line of a traceback.
fn advice(message: &str, is_output_right: bool) -> Option<String> {
    if message.starts_with("EOFError: EOF when reading") {
        return Some(match is_output_right {
            true => "The output is complete by then. Remove this `input()`: nobody is there to press Enter.",
            false => "The input has no more lines. Each `input()` reads a whole line, however many values it holds.",
        }.to_owned());
    }
    let about_number = [
        "ValueError: invalid literal for int() with base 10: ",
        "ValueError: could not convert string to float: ",
    ];
    let text =
        about_number.iter().find_map(|start| message.strip_prefix(start))?.trim_matches('\'');
    let values: Vec<_> = text.split_whitespace().map(|it| it.trim_end_matches(r"\n")).collect();
    if values.is_empty() || values.iter().any(|value| value.parse::<f64>().is_err()) {
        return None;
    }
    let kind =
        if values.iter().all(|value| value.parse::<i128>().is_ok()) { "int" } else { "float" };
    match values[..] {
        [only] => (kind == "float")
            .then(|| format!("{} is not a whole number: use `float`.", quoted(only))),
        _ => Some(format!(
            "The line holds several numbers: split it first, as in `map({kind}, input().split())`."
        )),
    }
}
