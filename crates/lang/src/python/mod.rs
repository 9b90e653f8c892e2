//! All that is particular to Python.

mod build;
mod diagnostics;
mod edits;
mod harness;
mod methods;
mod sources;
mod syntax;
mod tracing;
mod unit_tests;
mod vocabulary;
mod watching;

pub struct Python;
