//! The grammar, and the part that each kind of node plays.

use super::Java;
use crate::syntax::Syntax;

impl Syntax for Java {}
