//! Running a call or a test in place of `main`.

use super::Rust;
use crate::harness::Harness;

impl Harness for Rust {}
