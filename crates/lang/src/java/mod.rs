//! All that is particular to Java.

mod build;
mod diagnostics;
mod edits;
mod harness;
pub mod sources;
mod syntax;
mod tracing;
mod unit_tests;
mod vocabulary;

pub struct Java;
