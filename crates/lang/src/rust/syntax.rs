//! The grammar, and the part that each kind of node plays.

use super::Rust;
use crate::syntax::Syntax;

impl Syntax for Rust {}
