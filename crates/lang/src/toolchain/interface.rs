//! What a language says about: building a program.

pub trait Building {}
