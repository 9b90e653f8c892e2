//! Gathers the evidence that hints rest on.

use super::runner::Judged;
use super::{Explain, Judge, Prepared};
use crate::model::{Grade, Program};
use crate::toolchain::Build;
use std::sync::Arc;

/// What is worked out once for a problem.
#[derive(Default)]
pub struct Memo;

/// A submission that failed.
pub struct Subject<'a> {
    pub program: &'a Program,
    /// Absent when it did not build. The compiler's messages are in the grade.
    pub build: Option<&'a Arc<Build>>,
    /// Its first cases, in the problem's order. The rest were skipped.
    pub judged: &'a [Judged],
}

pub fn add_hints(_: &Judge, _: &Prepared, _: &Subject, _: Explain, _: &mut Grade) {}
