//! The grammar, and the part that each kind of node plays.

use super::Python;
use crate::syntax::Syntax;

impl Syntax for Python {}
