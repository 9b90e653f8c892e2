//! Listed tests as cases, in every command. The framework is the same throughout.

mod commands;
mod secrecy;
mod steps;
