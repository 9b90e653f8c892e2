//! Each language behind one interface: reading, building, calling, tracing and editing programs.

pub mod diagnose;
pub mod fix;
pub mod harness;
pub mod rule;
pub mod source;
pub mod syntax;
pub mod toolchain;
pub mod trace;
pub mod unit_tests;

mod c;
mod java;
mod python;
mod rust;
mod support;

pub use support::{Support, of};
