//! A copy of a program that reports what it does.

use super::Rust;
use crate::trace::Tracing;

impl Tracing for Rust {}
