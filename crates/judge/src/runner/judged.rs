//! What one case of one submission came to.

use crate::problem::Form;
use crate::verdict::Ruling;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, Execution};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Judged {
    pub ruling: Ruling,
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// A hash of the output, which outlives the output itself.
    pub output_key: Key,
    /// A grading drops this for all but the first few failures.
    pub execution: Option<Box<Execution>>,
    /// The retry that it passed on, if it needed one.
    pub passed_as: Option<Form>,
    pub from_cache: bool,
}

impl Judged {
    pub fn of(ruling: Ruling, execution: Execution, output_key: Key, from_cache: bool) -> Self {
        let Execution { end, cpu, wall, memory_kib, .. } = execution;
        let (execution, passed_as) = (Some(Box::new(execution)), None);
        Self { ruling, end, cpu, wall, memory_kib, output_key, execution, passed_as, from_cache }
    }

    /// For a case that had nothing to run.
    pub fn without_execution(ruling: Ruling) -> Self {
        Self {
            output_key: Key::of_bytes(b""),
            ruling,
            end: End::Exited(0),
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory_kib: 0,
            execution: None,
            passed_as: None,
            from_cache: true,
        }
    }
}
