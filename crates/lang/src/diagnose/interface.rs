//! What a language says about: reading what the compiler and the runtime say.

pub trait Diagnostics {}
