//! A TOML file or an ICPC package in, one [`Problem`] out.

mod build_rules;
mod checks;
mod digest;
pub mod figures;
mod file;
mod find;
mod forms;
pub mod formula;
mod package;
mod parts;
pub mod saved;
pub mod scoring;
#[cfg(test)]
pub mod scratch;
mod suite;
mod tool;

pub use crate::commands::Command;
pub use checks::{Mistake, Promise, Proof, Solution};
pub use file::{case_keys, keys, languages, values};
pub use find::LIBRARY;
pub use parts::Problem;
pub use suite::{Case, Form, Group, RuleCase, Sample, SampleFiles, ValidatorArgs};
pub use tool::{Judging, Protocol, Reference, Tool, ToolRules};
