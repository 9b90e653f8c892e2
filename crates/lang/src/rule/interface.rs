//! What a language says about: what a source uses, for rules.

pub trait Vocabulary {}
