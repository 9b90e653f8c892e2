//! Reading what the compiler and the runtime say.

mod compiler;
mod habits;
pub mod headers;
mod memory;
mod rejection;
mod sanitizer;
mod unset;
mod warning;

use super::CFamily;
use crate::diagnose::diagnostic::path_and_line;
use crate::diagnose::habit::{Phrases, Symptom};
use crate::diagnose::{
    Cause, Code, Diagnostic, Diagnostics, Finding, Sanitizers, cited, ending, quoted,
};
use crate::syntax::{Node, Tree};

impl Diagnostics for CFamily {
    fn diagnostics(&self, messages: &str) -> Vec<Diagnostic> {
        messages.lines().filter_map(compiler::read).collect()
    }

    fn causes_of_errors(&self, code: &Code, errors: &[Diagnostic]) -> Vec<Finding> {
        rejection::causes(*self, code, errors)
    }

    fn advice_on_error(&self, code: &Code, error: &Diagnostic) -> Option<String> {
        rejection::advice(*self, code, error)
    }

    fn common_names(&self) -> Vec<&'static str> {
        headers::common_names()
    }

    fn telling_warnings(&self, code: &Code, messages: &str) -> Vec<Finding> {
        warning::diagnose(code, messages)
    }

    fn exception(&self, code: &Code, stderr: &str, _: bool) -> Option<Finding> {
        assertion(code, stderr).or_else(|| thrown(stderr))
    }

    fn failing_status(&self, code: &Code, status: i32, is_right: Option<bool>) -> Option<Finding> {
        habits::void_main(code, is_right)
            .or_else(|| ending::exit_status(status, is_right, " End `main` with `return 0;`."))
    }

    fn habit(&self, code: &Code, symptom: Symptom) -> Option<Finding> {
        match symptom {
            Symptom::NeverEnds => habits::end_of_input(code),
            Symptom::WrongValues => habits::windows_format(code),
        }
    }

    fn telling_phrases(&self) -> Phrases {
        Phrases {
            opens_file: &["freopen ( \"", "fopen ( \"", "ifstream"],
            reads_input: &["scanf", "getchar", "cin", "stdin", "input"],
            redirects_input: &["freopen"],
            is_conditional: &["# ifdef", "# ifndef", "# if"],
            other_generators: &habits::OTHER_GENERATORS,
            declares_rand: &["int rand"],
        }
    }

    fn unset_variables<'t>(&self, tree: &'t Tree<'t>) -> Vec<Node<'t>> {
        unset::suspects(tree).collect()
    }

    fn sanitizers(&self) -> Option<&dyn Sanitizers> {
        Some(self)
    }
}

/// Reads ``program: a.c:5: main: Assertion `n > 5' failed.``
fn assertion(code: &Code, stderr: &str) -> Option<Finding> {
    let (start, condition) =
        stderr.lines().rev().find_map(|line| line.split_once(": Assertion `"))?;
    let mut locations = start.split(": ").filter_map(path_and_line);
    let place = locations.find_map(|(path, line)| code.place(path, line))?;
    let condition = quoted(condition.strip_suffix("' failed.")?);
    let text = format!("asserts {condition}, which is false.");
    Some(Finding::at(code, place, Cause::Exception, text))
}

fn thrown(stderr: &str) -> Option<Finding> {
    let (kind, rest) = stderr.split_once("after throwing an instance of '")?.1.split_once('\'')?;
    let what = rest.split_once("what():").and_then(|(_, what)| what.lines().next());
    let what = what.map(|what| format!(" ({})", cited(what))).unwrap_or_default();
    let text = format!("the program throws {}{what}, and nothing catches it.", quoted(kind));
    Some(Finding::new(Cause::Exception, text))
}
