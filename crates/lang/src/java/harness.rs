//! Running a call or a test in place of `main`.

use super::Java;
use crate::harness::Harness;

impl Harness for Java {}
