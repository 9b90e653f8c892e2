//! A copy of a program that reports what it does.

use super::Python;
use crate::trace::Tracing;

impl Tracing for Python {}
