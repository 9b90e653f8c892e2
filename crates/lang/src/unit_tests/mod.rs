//! A teacher's unit tests, which their own framework lists and runs.
//!
//! A language adds a *runner* to the student's program: a `main` that drives the framework. The
//! file [`SELECTION_FILE`] in its working folder has the ids of the tests to run, one on each line.
//! When that is empty, the runner lists the tests instead.
//!
//! The runner's standard input is a socket. Before any code of the student's runs, it reads a line
//! from there, which is a token, and puts an empty input in the socket's place. It sends each
//! [`Event`] as the token, a JSON object and a line end, and then waits for one byte. It flushes
//! what was printed first. Each event restarts the time limit, and the time before the first is generous.

mod event;
mod interface;
mod suite;
pub(crate) mod unbuilt;

pub use event::{Event, Failure};
pub use interface::UnitTests;
pub use suite::{Framework, SuiteFault, TestFolder, TestSuite, UnitTest};

use crate::source::file_name;
use seedjudge_core::model::Language;

pub const SELECTION_FILE: &str = ".seedjudge-tests";

/// Whether this is one of a framework's own files, which no student wrote.
pub fn is_framework_file(path: &str) -> bool {
    Language::all().any(|language| crate::of(language).is_framework_file(file_name(path)))
}
