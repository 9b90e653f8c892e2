//! What a source uses, for rules.

use super::Python;
use crate::rule::Vocabulary;

impl Vocabulary for Python {}
