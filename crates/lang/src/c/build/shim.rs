//! Gives every compiled program the problem's `rand()`, whatever the host's is.

use crate::toolchain::command::{OUTPUT, words};
use crate::toolchain::compiled::{HEADER_LIST, first_error};
use crate::toolchain::compiler::Compiler;
use crate::toolchain::error::BuildError;
use crate::toolchain::plan::BuildPlan;
use regex_lite::Regex;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Language, Limits, Rand};
use seedjudge_sandbox::Job;
use std::sync::{LazyLock, OnceLock};

const SOURCE: (&str, &[u8]) = ("shim.c", include_bytes!("shim/shim.c"));
pub const OBJECT: &str = ".seedjudge-shim.o";
const HEADERS: [(&str, &[u8]); 3] = [
    (".seedjudge/bits/std_abs.h", include_bytes!("shim/std_abs.h")),
    (".seedjudge/stdlib.h", include_bytes!("shim/stdlib.h")),
    (".seedjudge/cstdlib", include_bytes!("shim/cstdlib")),
];

/// The object file that holds `rand`, for each of [`Rand::ALL`].
#[derive(Default)]
pub struct Shim([OnceLock<Vec<u8>>; 2]);

impl Shim {
    pub fn object(&self, gcc: &Compiler, rand: Rand) -> Result<&[u8], BuildError> {
        object_in(&self.0[rand as usize], gcc, SOURCE, flags(rand))
    }
}

/// One of our own sources, compiled once and kept in `slot`.
pub fn object_in<'a>(
    slot: &'a OnceLock<Vec<u8>>,
    gcc: &Compiler,
    source: (&str, &[u8]),
    flags: Vec<String>,
) -> Result<&'a [u8], BuildError> {
    if let Some(object) = slot.get() {
        return Ok(object);
    }
    let key = Key::of("shim", (gcc.identity, source.0, &flags));
    let object = match gcc.cache.get(key) {
        Some(object) => object,
        None => compile(gcc, source, flags).inspect(|object| gcc.cache.put(key, object))?,
    };
    Ok(slot.get_or_init(|| object))
}

fn compile(
    gcc: &Compiler,
    source: (&str, &[u8]),
    flags: Vec<String>,
) -> Result<Vec<u8>, BuildError> {
    let line =
        words(&[&gcc.path, "-xc", "-std=gnu17", "-O1", "-fPIC", "-c", source.0, "-o", OUTPUT]);
    let mut job = gcc.job(&Limits::default(), [line, flags].concat());
    job.files.push(source);
    let compiled = gcc.run(job, &Limits::default())?;
    compiled.output.ok_or_else(|| BuildError::TrialBuild(first_error(&compiled.messages)))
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
