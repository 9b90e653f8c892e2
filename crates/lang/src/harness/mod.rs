//! A student's program in, and out a program that runs a call or a piece of code in
//! place of its `main`. Pure.
//!
//! A harness holds many probes, and an environment variable says which to run. It writes what
//! happened to a file, and holds no expected value, so a program cannot learn one from it.

pub(crate) mod assembly;
pub mod blame;
mod interface;
pub(crate) mod names;
pub(crate) mod probe;
mod report;

pub use assembly::Assembly;
pub use interface::Harness;
pub use names::{Names, defined_by, functions_of};
pub use probe::{Action, Needs, Probe, ProbeSet, Snippet};
pub use report::{PROBE_VARIABLE, REPORT_FILE, Report};
