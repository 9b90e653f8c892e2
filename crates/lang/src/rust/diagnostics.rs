//! Reading what the compiler and the runtime say.

use super::Rust;
use crate::diagnose::Diagnostics;

impl Diagnostics for Rust {}
