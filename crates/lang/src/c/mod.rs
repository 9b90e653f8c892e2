//! All that is particular to C and C++.

pub mod build;
mod diagnostics;
mod edits;
mod globals;
mod harness;
mod macros;
mod overloads;
mod preprocessor_lines;
pub mod sources;
mod syntax;
mod tracing;
mod unit_tests;
mod vocabulary;
mod watching;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CFamily {
    C,
    Cpp,
}
