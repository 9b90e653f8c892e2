//! What a runner says.

use super::UnitTest;
use serde::Deserialize;

/// A listing is `listed` and `done`. A run is `found`, `control`, then `started` and a result for
/// each chosen test, and `done`. A result needs no `started` where the test could not begin.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// It may come several times.
    Listed {
        tests: Vec<UnitTest>,
    },
    /// The tests are loaded. These are all the teacher's that the framework has, chosen or not.
    Found {
        ids: Vec<String>,
    },
    /// A test that must fail has run, with the student's code loaded.
    Control {
        passed: bool,
    },
    Started {
        id: String,
    },
    Passed {
        id: String,
    },
    Failed {
        id: String,
        /// The part of its points that it gave itself.
        credit: Option<f64>,
        #[serde(flatten)]
        failure: Failure,
    },
    Skipped {
        id: String,
        #[serde(default)]
        why: String,
        /// The student's code skipped it, or was the condition.
        #[serde(default)]
        by_student: bool,
    },
    /// A function that does not build with this program was called. The running test has failed,
    /// whatever it goes on to say. Between tests, that holds for the next one.
    Unbuilt {
        why: String,
    },
    /// The tests cannot be loaded with this program, so every chosen one has failed.
    NotLoaded(Failure),
    /// The program tampers with the tests. `why` is a sentence about "it".
    Forged {
        why: String,
    },
    /// The fault of the teacher, the machine or seedjudge.
    CannotRun {
        why: String,
    },
    Done,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Failure {
    /// The framework's own, with the subtest or the fixture that it is about.
    pub message: String,
    /// All that the framework would print about it, such as a diff and a traceback.
    pub details: String,
    /// The student's own file and line, where the failure has one.
    pub file: Option<String>,
    pub line: Option<usize>,
    /// It ran past a time limit that the test itself sets.
    pub timed_out: bool,
    /// The test itself asked for a name that the program does not define.
    pub lacks_name: bool,
}
