//! Reading what the compiler and the runtime say.

use super::Java;
use crate::diagnose::diagnostic::{Wordings, path_and_line};
use crate::diagnose::ending::UNCAUGHT;
use crate::diagnose::habit::Phrases;
use crate::diagnose::{Cause, Code, Diagnostic, Diagnostics, Finding, Kind, cited};
use seedjudge_core::model::{End, Execution, Program};

const WORDINGS: &Wordings = &[
    ("cannot find symbol", Kind::UnknownName),
    ("end of file", Kind::UnclosedBlock),
    ("else", Kind::StraySemicolon),
];

impl Diagnostics for Java {
    fn diagnostics(&self, messages: &str) -> Vec<Diagnostic> {
        let mut all: Vec<Diagnostic> = Vec::new();
        for line in messages.lines() {
            // A few lines under its error stands `symbol:   method area(int)`.
            if let Some(symbol) = line.trim_start().strip_prefix("symbol:")
                && let Some(error) = all.last_mut().filter(|it| it.kind == Kind::UnknownName)
            {
                let name = symbol.split('(').next().and_then(|it| it.rsplit(' ').next());
                error.name = name.map(str::to_owned);
                error.text += &format!(": {}", symbol.trim());
            }
            all.extend(Diagnostic::of_line(line, "", WORDINGS));
        }
        all
    }

    fn common_names(&self) -> Vec<&'static str> {
        vec![
            "true", "false", "int", "double", "print", "println", "length", "String", "System",
            "Scanner", "Math",
        ]
    }

    fn crash(&self, _: &Program, execution: &Execution) -> Option<&'static str> {
        let stderr = String::from_utf8_lossy(&execution.stderr);
        let says_so = stderr.contains("Exception in thread \"main\" ");
        (execution.end == End::Exited(1) && says_so).then_some(UNCAUGHT)
    }

    /// The last cause in a stack trace, and the innermost of the program's own lines under it.
    fn exception(&self, code: &Code, stderr: &str, _: bool) -> Option<Finding> {
        let trace = stderr.split_once("Exception in thread \"")?.1.split_once("\" ")?.1;
        let trace = trace.rsplit("\nCaused by: ").next()?;
        let own_frame = |line: &str| {
            let (method, location) = line.trim_start().strip_prefix("at ")?.split_once('(')?;
            let (name, line) = path_and_line(location.strip_suffix(')')?)?;
            // The library's frames name their module, as in `java.base/java.util.Stack.pop`.
            if method.contains('/') { None } else { code.place_by_file_name(name, line) }
        };
        let place = trace.lines().find_map(own_frame);
        let thrown = trace.lines().next()?;
        let thrown = thrown.trim_start_matches("java.lang.").trim_start_matches("java.util.");
        let advice = match thrown.split(':').next()? {
            "StackOverflowError" => " Look for recursion that never ends.",
            "NoSuchElementException" if trace.contains("java.util.Scanner.") => {
                " It reads past the end of the input, or makes a second Scanner, which finds nothing left."
            }
            "InputMismatchException" => {
                " The next word of the input is not of the type that it reads."
            }
            _ => "",
        };
        let text = format!("throws {}.{advice}", cited(thrown));
        Some(Finding::at(code, place, Cause::Exception, text))
    }

    fn telling_phrases(&self) -> Phrases {
        Phrases {
            opens_file: &["new File (", "new FileReader ("],
            reads_input: &["System . in", "stdin", "input"],
            ..Phrases::default()
        }
    }
}
