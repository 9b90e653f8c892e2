//! Gives every compiled program the problem's `rand()`, whatever the host's is.

use crate::toolchain::command::{OUTPUT, words};
use crate::toolchain::{BuildError, BuildPlan, Compiler, HEADER_LIST, Ours};
use regex_lite::Regex;
use seedjudge_core::model::{Language, Rand};
use seedjudge_sandbox::Job;
use std::sync::LazyLock;

const SOURCE: (&str, &[u8]) = ("shim.c", include_bytes!("shim/shim.c"));
pub const OBJECT: &str = ".seedjudge-shim.o";
const HEADERS: [(&str, &[u8]); 3] = [
    (".seedjudge/bits/std_abs.h", include_bytes!("shim/std_abs.h")),
    (".seedjudge/stdlib.h", include_bytes!("shim/stdlib.h")),
    (".seedjudge/cstdlib", include_bytes!("shim/cstdlib")),
];

/// The object file that holds `rand`, for each of [`Rand::ALL`].
#[derive(Default)]
pub struct Shim([Ours; 2]);

impl Shim {
    pub fn object(&self, gcc: &Compiler, rand: Rand) -> Result<&[u8], BuildError> {
        self.0[rand as usize].get(|| compile(gcc, SOURCE, flags(rand)))
    }
}

/// One of our own sources, as an object file.
pub fn compile(
    gcc: &Compiler,
    source: (&str, &[u8]),
    flags: Vec<String>,
) -> Result<Vec<u8>, BuildError> {
    let line = [&gcc.path, "-xc", "-std=gnu17", "-O1", "-fPIC", "-c", source.0, "-o", OUTPUT];
    gcc.build_ours(source, [words(&line), flags].concat(), &[OUTPUT, HEADER_LIST])
}

/// Puts our headers before the system's, and has gcc list the system's that it reads.
pub fn add_headers(job: &mut Job) {
    job.files.extend(HEADERS);
    job.environment.push(format!("SUNPRO_DEPENDENCIES={HEADER_LIST}"));
}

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
pub fn flag_for_own_random(plan: BuildPlan) -> Option<String> {
    static POSIX_CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\brandom\s*\(\s*\)"));
    static DEFINITION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\brandom\s*\([^(){};]*\)(\s|//.*|/\*.*\*/)*\{"));
    let mentions =
        plan.files().filter(|file| memchr::memmem::find(&file.bytes, b"random").is_some());
    let has = |pattern: &Regex| {
        mentions.clone().any(|file| pattern.is_match(&String::from_utf8_lossy(&file.bytes)))
    };
    let hide = plan.language.id == Language::C && (!has(&POSIX_CALL) || has(&DEFINITION));
    hide.then(|| "-DSEEDJUDGE_OWN_RANDOM".to_owned())
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}
