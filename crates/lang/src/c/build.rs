//! Building a program.

use super::CFamily;
use crate::toolchain::Building;

impl Building for CFamily {}
