//! The object through which a runner of unit tests speaks to the grader.

use super::shim;
use crate::toolchain::command::words;
use crate::toolchain::{BuildError, Compiler};

/// A build with this flag gets the object.
pub const FLAG: &str = "-DSEEDJUDGE_CHANNEL";
pub const OBJECT: &str = ".seedjudge-channel.o";
pub const HEADER: (&str, &str) =
    ("seedjudge_runner.h", include_str!("../unit_tests/runtime/runner.h"));

pub fn compile(gcc: &Compiler) -> Result<Vec<u8>, BuildError> {
    let source = [HEADER.1, include_str!("../unit_tests/runtime/channel.c")].concat();
    // gcc would turn a loop into a call of `strlen`, which may be the student's.
    shim::compile(gcc, ("channel.c", source.as_bytes()), words(&["-w", "-fno-builtin"]))
}
