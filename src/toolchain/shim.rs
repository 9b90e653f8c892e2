//! Gives every compiled program the problem's `rand()`, whatever the host's is.

use crate::model::{Language, Program, Rand};
use regex_lite::Regex;
use std::sync::LazyLock;

pub const SOURCE: (&str, &[u8]) = ("shim.c", include_bytes!("shim/shim.c"));
pub const OBJECT: &str = ".seedjudge-shim.o";
pub const HEADERS: [(&str, &[u8]); 3] = [
    (".seedjudge/bits/std_abs.h", include_bytes!("shim/std_abs.h")),
    (".seedjudge/stdlib.h", include_bytes!("shim/stdlib.h")),
    (".seedjudge/cstdlib", include_bytes!("shim/cstdlib")),
];

/// What a C or C++ compiler needs to use [`HEADERS`] and to build [`SOURCE`].
pub fn flags(rand: Rand) -> Vec<String> {
    let largest = match rand {
        Rand::Glibc => i32::MAX,
        Rand::Msvc => 0x7fff,
    };
    vec!["-isystem.seedjudge".to_owned(), format!("-DSEEDJUDGE_RAND_MAX={largest}")]
}

/// The flag that hides POSIX `random()` from a C program, unless the program seems to call that
/// one. C++ needs none: there a student's `random(lb, ub)` is an overload.
pub fn flag_for_own_random(program: &Program) -> Option<String> {
    static POSIX_CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\brandom\s*\(\s*\)"));
    static DEFINITION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\brandom\s*\([^(){};]*\)(\s|//.*|/\*.*\*/)*\{"));
    let mentions =
        program.files.iter().filter(|file| memchr::memmem::find(&file.bytes, b"random").is_some());
    let has = |pattern: &Regex| {
        mentions.clone().any(|file| pattern.is_match(&String::from_utf8_lossy(&file.bytes)))
    };
    let hide = program.language == Language::C && (!has(&POSIX_CALL) || has(&DEFINITION));
    hide.then(|| "-DSEEDJUDGE_OWN_RANDOM".to_owned())
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}
