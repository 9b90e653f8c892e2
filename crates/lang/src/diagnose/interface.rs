//! What a language says about the messages of its compiler and its runtime.

use super::habit::{Phrases, Symptom};
use super::{Code, Diagnostic, Finding, described, ending};
use crate::syntax::{Node, Tree};
use seedjudge_core::model::{Execution, Program};

/// Reads what a language's tools print, and knows the mistakes that its beginners make.
pub trait Diagnostics {
    /// Each message of a build, in order. Nothing else reads a compiler's prose.
    fn diagnostics(&self, messages: &str) -> Vec<Diagnostic> {
        described::diagnostics(messages)
    }

    /// What in the source may be behind a build's errors.
    fn causes_of_errors(&self, code: &Code, _errors: &[Diagnostic]) -> Vec<Finding> {
        Vec::from_iter(super::build::stray_character(code))
    }

    /// A sentence on what to change.
    fn advice_on_error(&self, _: &Code, _: &Diagnostic) -> Option<String> {
        None
    }

    /// Keywords and names of the library, which an unknown name may misspell.
    fn common_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The warnings of a build that may explain a wrong answer or a crash.
    fn telling_warnings(&self, _: &Code, _messages: &str) -> Vec<Finding> {
        Vec::new()
    }

    /// What ended the program, such as `a panic`, if its exit status stands for a crash.
    fn crash(&self, _: &Program, _: &Execution) -> Option<&'static str> {
        None
    }

    /// Where an exception, a panic or a failed assertion came from.
    fn exception(&self, _: &Code, _stderr: &str, _is_output_right: bool) -> Option<Finding> {
        None
    }

    /// For a status other than 0. Only a checker could say if the output is right where none is given.
    fn failing_status(&self, _: &Code, status: i32, is_right: Option<bool>) -> Option<Finding> {
        ending::exit_status(status, is_right, "")
    }

    /// A habit in the source that leads to the symptom.
    fn habit(&self, _: &Code, _: Symptom) -> Option<Finding> {
        None
    }

    fn telling_phrases(&self) -> Phrases {
        Phrases::default()
    }

    /// The declared name of each local variable that some path may read before it sets it.
    fn unset_variables<'t>(&self, _: &'t Tree<'t>) -> Vec<Node<'t>> {
        Vec::new()
    }

    /// Absent for a language that has no build with memory checks.
    fn sanitizers(&self) -> Option<&dyn Sanitizers> {
        None
    }
}

/// Reads the reports of a build with memory checks.
pub trait Sanitizers {
    /// Nothing when `stderr` holds no report about the program's own code.
    fn fault(&self, code: &Code, stderr: &[u8]) -> Option<Finding>;

    /// Whether a build's or a run's messages say that the checks themselves do not work here.
    fn are_unavailable(&self, messages: &[u8]) -> bool;

    /// `stderr` only helps to word a fault that the report itself shows.
    fn memory(&self, code: &Code, report: &str, stderr: &[u8]) -> Memory;
}

pub enum Memory {
    Clean,
    /// Each with a reason that names the line.
    Leak(String),
    InvalidAccess(String),
    /// The program stopped itself, as a failed assertion does.
    Aborted(String),
    /// The check did not run to its end.
    Unknown,
}
