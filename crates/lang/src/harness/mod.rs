//! A student's program in, and out a program that runs a call, a piece of code or a unit test in
//! place of its `main`. Pure.
//!
//! A harness holds many probes, and an environment variable says which to run. It writes what
//! happened to a file, and holds no expected value, so a program cannot learn one from it.

pub(crate) mod assembly;
pub mod blame;
mod interface;
pub(crate) mod probe;
mod report;
pub(crate) mod test_file;

pub use assembly::Assembly;
pub use interface::{FoundTests, Harness, NO_FRAMEWORK};
pub use probe::{Action, Probe, ProbeSet, Snippet};
pub use report::{PROBE_VARIABLE, REPORT_FILE, Report};
pub use test_file::{Framework, TestFile, UnitTest, is_framework_file};

use crate::source::Lexed;
use seedjudge_core::model::{Language, Program, SourceFile};

pub fn exists_for(language: Language) -> bool {
    crate::of(language).has_harness()
}

/// With no probes it proves only that the program builds without its `main`.
pub fn assemble(program: &Program, provided: &[SourceFile], probes: &[&Probe]) -> Assembly {
    let mut assembly = Assembly::of(program, provided);
    crate::of(program.language).add_harness(&mut assembly, probes);
    assembly
}

/// The program with the teacher's files in it. A `main` among those is the one that runs.
/// Nothing for a language that needs no fitting.
pub fn with_provided_main(program: &Program, provided: &[SourceFile]) -> Option<Assembly> {
    let mut assembly = Assembly::of(program, provided);
    crate::of(program.language).fit_provided(&mut assembly).then_some(assembly)
}

pub(crate) fn has_main(file: &SourceFile) -> bool {
    let text = String::from_utf8_lossy(&file.bytes);
    Language::of_file(&file.path)
        .is_some_and(|it| Lexed::new(&text, it).find(&["main", "("]).is_some())
}
