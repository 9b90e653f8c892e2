//! What a language says about: running a call or a test in place of `main`.

pub trait Harness {}
