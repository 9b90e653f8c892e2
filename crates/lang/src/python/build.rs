//! Building a program.

use super::Python;
use crate::toolchain::Building;

impl Building for Python {
    fn variable_when_typed(&self) -> Option<&'static str> {
        Some("PYTHONUNBUFFERED=1")
    }
}
