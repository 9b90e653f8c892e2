//! Reading what the compiler and the runtime say.

use super::CFamily;
use crate::diagnose::Diagnostics;

impl Diagnostics for CFamily {}
