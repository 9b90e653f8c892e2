//! Reading what the compiler and the runtime say.

use super::Python;
use crate::diagnose::Diagnostics;

impl Diagnostics for Python {}
