//! Building a program.

use super::Rust;
use crate::toolchain::Building;

impl Building for Rust {}
