//! A copy of a program that reports what it does.

use super::CFamily;
use crate::trace::Tracing;

impl Tracing for CFamily {}
