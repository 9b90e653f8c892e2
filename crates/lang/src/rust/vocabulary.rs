//! What a source uses, for rules.

use super::Rust;
use crate::rule::Vocabulary;

impl Vocabulary for Rust {}
