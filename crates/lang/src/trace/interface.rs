//! What a language says about: a copy of a program that reports what it does.

pub trait Tracing {}
