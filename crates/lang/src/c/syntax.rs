//! The grammar, and the part that each kind of node plays.

use super::CFamily;
use crate::syntax::Syntax;

impl Syntax for CFamily {}
