//! Building a program.

use super::Java;
use crate::toolchain::Building;

impl Building for Java {}
