//! Building a program.

use super::Python;
use crate::toolchain::Building;

impl Building for Python {}
