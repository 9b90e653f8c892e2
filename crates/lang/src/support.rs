//! The one interface through which the rest of seedjudge reaches a language.

use crate::diagnose::{Code, Diagnostic, Diagnostics, Finding, described};
use crate::fix::Edits;
use crate::harness::Harness;
use crate::rule::Vocabulary;
use crate::source::Sources;
use crate::syntax::Syntax;
use crate::toolchain::Building;
use crate::trace::Tracing;
use crate::unit_tests::UnitTests;
use crate::{c::CFamily, java::Java, python::Python, rust::Rust};
use seedjudge_core::model::{Execution, Language, Program};

/// A method that a language leaves out does nothing, or says that it does not know.
pub trait Support:
    Sources
    + Syntax
    + Vocabulary
    + Building
    + Harness
    + UnitTests
    + Diagnostics
    + Tracing
    + Edits
    + Sync
{
}

impl<T> Support for T where
    T: Sources
        + Syntax
        + Vocabulary
        + Building
        + Harness
        + UnitTests
        + Diagnostics
        + Tracing
        + Edits
        + Sync
{
}

pub fn of(language: Language) -> &'static dyn Support {
    match language {
        Language::C => &CFamily::C,
        Language::Cpp => &CFamily::Cpp,
        Language::Rust => &Rust,
        Language::Python => &Python,
        Language::Java => &Java,
        _ => &Described,
    }
}

/// A language that is no more than its description.
struct Described;

impl Sources for Described {}
impl Syntax for Described {}
impl Vocabulary for Described {}
impl Building for Described {}
impl Harness for Described {}
impl UnitTests for Described {}
impl Tracing for Described {}
impl Edits for Described {}

impl Diagnostics for Described {
    /// Where its strings are is not known, so no character can be called stray.
    fn causes_of_errors(&self, _: &Code, _: &[Diagnostic]) -> Vec<Finding> {
        Vec::new()
    }

    /// It may be Python under another name.
    fn crash(&self, program: &Program, execution: &Execution) -> Option<&'static str> {
        Python.crash(program, execution).or_else(|| described::crash(execution))
    }
}
