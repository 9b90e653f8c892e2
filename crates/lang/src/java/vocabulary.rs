//! What a source uses, for rules.

use super::Java;
use crate::rule::Vocabulary;

impl Vocabulary for Java {}
