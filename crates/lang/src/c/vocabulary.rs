//! What a source uses, for rules.

use super::CFamily;
use crate::rule::Vocabulary;

impl Vocabulary for CFamily {}
