//! A copy of a program that reports what it does.

use super::Java;
use crate::trace::Tracing;

impl Tracing for Java {}
