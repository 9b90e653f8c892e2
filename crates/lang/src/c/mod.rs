//! All that is particular to C and C++.

pub mod build;
mod diagnostics;
mod edits;
mod harness;
pub mod sources;
mod syntax;
mod tracing;
mod vocabulary;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CFamily {
    C,
    Cpp,
}
