//! Reading what the compiler and the runtime say.

use super::Rust;
use crate::diagnose::diagnostic::{Wordings, is_quotation, of_linker, path_and_line};
use crate::diagnose::habit::Phrases;
use crate::diagnose::{Cause, Code, Diagnostic, Diagnostics, Finding, Kind, Severity, cited};
use seedjudge_core::model::{End, Execution, Program};

const WORDINGS: &Wordings = &[
    ("cannot find", Kind::UnknownName),
    ("undeclared", Kind::UnknownName),
    ("unclosed", Kind::UnclosedBlock),
    ("mutable", Kind::Immutable),
    ("else", Kind::StraySemicolon),
    ("expected identifier", Kind::StraySemicolon),
];
const PANIC_STATUS: i32 = 101;

impl Diagnostics for Rust {
    fn diagnostics(&self, messages: &str) -> Vec<Diagnostic> {
        // rustc links with the C compiler, and quotes what the linker says.
        let lines = messages.lines().filter(|line| !is_quotation(line));
        let mut all: Vec<_> = lines.filter_map(of_linker).collect();
        all.extend(Diagnostic::all_in(messages, WORDINGS));
        // A note points at a definition, which is not at fault.
        all.retain(|it| it.severity != Severity::Note && !it.text.starts_with("aborting due to"));
        all
    }

    fn common_names(&self) -> Vec<&'static str> {
        vec![
            "main", "return", "break", "continue", "true", "false", "print", "println", "stdin",
            "stdout", "String", "Vec",
        ]
    }

    fn crash(&self, _: &Program, execution: &Execution) -> Option<&'static str> {
        let says_so = String::from_utf8_lossy(&execution.stderr).contains("panicked at ");
        (execution.end == End::Exited(PANIC_STATUS) && says_so).then_some("a panic")
    }

    fn exception(&self, code: &Code, stderr: &str, _: bool) -> Option<Finding> {
        let mut lines = stderr.split_once("panicked at ")?.1.lines();
        let (path, line) = path_and_line(lines.next()?.strip_suffix(':')?)?;
        let text = format!("panics: {}.", cited(lines.next()?));
        Some(Finding::at(code, code.place(path, line), Cause::Exception, text))
    }

    fn telling_phrases(&self) -> Phrases {
        Phrases {
            opens_file: &["File : : open", "fs : : read_to_string"],
            reads_input: &["stdin", "input"],
            other_generators: &["RandomState", "srandom", "srand48"],
            declares_rand: &["fn rand"],
            ..Phrases::default()
        }
    }
}
