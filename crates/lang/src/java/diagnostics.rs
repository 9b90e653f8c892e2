//! Reading what the compiler and the runtime say.

use super::Java;
use crate::diagnose::Diagnostics;

impl Diagnostics for Java {}
