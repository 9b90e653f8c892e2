//! What a language says about a copy of a program that reports what it does.

use super::Watch;
use crate::syntax::{Node, Tree, Wrap};
use std::time::Duration;

/// The code that a traced copy gains. It must build under any standard or edition that a problem
/// asks for. A site is a numbered statement.
pub trait Tracing {
    /// Adds the counting function to a file. It logs `@first SITE` for each site's first run. From
    /// 256 statements after the latest of those, at every doubling, it logs `@loops` with the loops'
    /// counts, and at `FUEL` it ends the program.
    fn with_counter(&self, text: String, _counter: &Counter, _is_root: bool) -> String {
        text
    }

    /// A copy of a file that logs the variables of one line, and does all else as the original does.
    fn watch(&self, _tree: &Tree, _line: usize) -> Option<Watch> {
        None
    }

    /// Counts each run of a statement, or of a loop's `body`.
    fn count_runs(&self, _node: Node, _site: usize) -> Wrap {
        Wrap::default()
    }

    /// Prints one mark before what `node` prints and one after, to the same stream. Nothing unless
    /// it prints in a way that is known. The marks need no escapes.
    fn mark_output(&self, _node: Node, _marks: [&str; 2]) -> Option<Wrap> {
        None
    }
}

/// What the counting function is made for.
pub struct Counter {
    pub(super) sites: usize,
    pub(super) loops: usize,
    pub(super) time: Duration,
}

impl Counter {
    /// About what compiled code runs while it counts.
    pub(crate) const COMPILED_STATEMENTS_A_MILLISECOND: u128 = 200_000;

    /// `code` with numbers for its `SITES`, `COUNTS` and `FUEL`.
    pub(crate) fn fill(&self, code: &str, statements_a_millisecond: u128) -> String {
        code.replace("SITES", &self.sites.max(1).to_string())
            .replace("COUNTS", &(2 * self.loops).to_string())
            .replace("FUEL", &(self.time.as_millis() * statements_a_millisecond).to_string())
    }
}
