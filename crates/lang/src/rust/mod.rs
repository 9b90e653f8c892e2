//! All that is particular to Rust.

mod build;
mod diagnostics;
mod edits;
mod harness;
mod sources;
mod syntax;
mod tracing;
mod unit_tests;
mod vocabulary;

pub struct Rust;
