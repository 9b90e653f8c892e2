//! What a language says about: which files are the program, and how its text is read.

pub trait Sources {}
