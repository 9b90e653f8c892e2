//! What a language says about: changes that may fix a program, and trying many in one build.

pub trait Edits {}
