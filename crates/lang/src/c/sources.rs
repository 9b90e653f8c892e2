//! Which files are the program, and how its text is read.

use super::CFamily;
use crate::source::Sources;

impl Sources for CFamily {}
