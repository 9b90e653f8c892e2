//! Which files are the program, and how its text is read.

use super::Java;
use crate::source::Sources;

impl Sources for Java {}
