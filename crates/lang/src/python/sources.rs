//! Which files are the program, and how its text is read.

use super::Python;
use crate::source::Sources;

impl Sources for Python {}
