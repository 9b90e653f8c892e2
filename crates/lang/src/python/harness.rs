//! Running a call or a test in place of `main`.

use super::Python;
use crate::harness::Harness;

impl Harness for Python {}
