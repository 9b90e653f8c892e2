//! What a language says about running a call or a piece of code in place of `main`.

use super::{Assembly, Probe};
use crate::syntax::Node;
use seedjudge_core::model::Language;

/// How a student's program is made to run the teacher's code. A language that leaves all of it
/// out has whole programs judged, and no calls or tests.
pub trait Harness {
    /// Whether `add_harness` is written.
    fn has_harness(&self) -> bool {
        false
    }

    /// Makes the program run, in place of its `main`, the probe that `PROBE_VARIABLE` names.
    /// With no probes it need only build, whether or not it has a `main`. That build holds the
    /// student to the problem's strict flags, so one with probes may turn their errors into warnings.
    fn add_harness(&self, _assembly: &mut Assembly, _probes: &[&Probe]) {}

    /// Whether a build with probes shows every error and warning of the student's own code.
    fn harness_checks_own_code(&self, _flags: &[String]) -> bool {
        true
    }

    /// Makes a `main` among the teacher's files the one that runs. False where the language's
    /// ordinary build sees to that.
    fn fit_provided(&self, _assembly: &mut Assembly) -> bool {
        false
    }

    /// Whether this declares a function, and leaves it to be defined elsewhere.
    fn is_prototype(&self, _node: Node) -> bool {
        false
    }

    /// The language whose calls and pieces of code serve where a case has none in this one.
    fn borrows_calls_from(&self) -> Option<Language> {
        None
    }
}
