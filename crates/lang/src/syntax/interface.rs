//! What a language says about: the grammar, and the part that each kind of node plays.

pub trait Syntax {}
