//! Running a call or a test in place of `main`.

use super::CFamily;
use crate::harness::Harness;

impl Harness for CFamily {}
