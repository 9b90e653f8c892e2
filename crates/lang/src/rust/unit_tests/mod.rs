//! The test frameworks.

use super::Rust;
use crate::unit_tests::UnitTests;

impl UnitTests for Rust {}
