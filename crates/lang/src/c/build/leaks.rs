//! The flags and the runtime of a build that reports leaks and invalid accesses.

use super::shim;
use crate::toolchain::{BuildError, Compiler};

const SOURCE: (&str, &[u8]) = ("leaks.c", include_bytes!("shim/leaks.c"));
pub const OBJECT: &str = ".seedjudge-leaks.o";

/// An optimiser drops a pointer that is still in scope, and an allocation that is never used.
pub const FLAGS: [&str; 9] = [
    "-O0",
    "-g",
    "-w",
    "-U_FORTIFY_SOURCE",
    "-fsanitize=address",
    "-D_GLIBCXX_ASSERTIONS",
    "-Wl,--wrap=main,--wrap=exit,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit",
    "-Wl,--wrap=mmap,--wrap=munmap",
    OBJECT,
];

/// To see a use after return, locals are kept on a stack of the sanitizer's. That one is as small
/// as it can be, since each call searches all of it once deep recursion has filled it.
pub const OPTIONS: &str =
    ":detect_stack_use_after_return=1:max_uar_stack_size_log=16:allocator_may_return_null=1";

pub fn compile(gcc: &Compiler) -> Result<Vec<u8>, BuildError> {
    shim::compile(gcc, SOURCE, vec!["-fno-omit-frame-pointer".into()])
}
