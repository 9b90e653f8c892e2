//! A student's program in, and out a program that runs a call, a piece of code or a unit test in
//! place of its `main`. Pure.
//!
//! A harness holds many probes, and an environment variable says which to run. It writes what
//! happened to a file, and holds no expected value, so a program cannot learn one from it.

mod assembly;
pub mod blame;
mod c_family;
mod interface;
mod java;
mod probe;
mod provided;
mod python;
mod report;
mod rust;
mod test_file;

pub use assembly::Assembly;
pub use interface::Harness;
pub use probe::{Action, Probe, ProbeSet, Snippet};
pub use provided::with_provided_main;
pub use report::{PROBE_VARIABLE, REPORT_FILE, Report};
pub use test_file::{Framework, TestFile, is_framework_file};

use seedjudge_core::model::{Language, Program, SourceFile};

pub fn exists_for(language: Language) -> bool {
    matches!(
        language,
        Language::C | Language::Cpp | Language::Rust | Language::Python | Language::Java
    )
}

/// With no probes it proves only that the program builds without its `main`.
pub fn assemble(program: &Program, provided: &[SourceFile], probes: &[&Probe]) -> Assembly {
    let mut assembly = Assembly::of(program, provided);
    match program.language {
        Language::Rust => rust::add(&mut assembly, probes),
        Language::Python => python::add(&mut assembly, probes),
        Language::Java => java::add(&mut assembly, probes),
        _ => c_family::add(&mut assembly, probes),
    }
    assembly
}
