//! Which files are the program, and how its text is read.

use super::Rust;
use crate::source::Sources;

impl Sources for Rust {}
