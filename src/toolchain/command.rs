//! The command line that builds a program.

use super::compiler::Compiler;
use super::languages::{Family, definition, words};
use super::{Recipe, shim};
use crate::model::Rand;
use std::collections::BTreeSet;

pub const EXECUTABLE: &str = "seedjudge-program";
const DEFAULT_EDITION: &str = "2021";

/// On ARM64, gcc's `char` cannot hold `EOF`, and `a * b + c` is rounded once instead of twice.
const AS_ON_X86: [&str; 2] = ["-fsigned-char", "-ffp-contract=off"];

/// What every C or C++ source gets, ahead of the problem's flags.
pub fn common_flags(rand: Rand) -> Vec<String> {
    [words(&AS_ON_X86), words(&["-DONLINE_JUDGE"]), shim::flags(rand)].concat()
}

pub fn preprocessor_flags(recipe: &Recipe) -> Vec<String> {
    let mut flags = common_flags(recipe.rand);
    flags.extend(shim::flag_for_own_random(recipe.program));
    // A project's Makefile would have named its header folders. Last, so that they hide nothing.
    let files = recipe.program.files.iter();
    let folders: BTreeSet<_> =
        files.filter_map(|file| Some(file.path.rsplit_once('/')?.0)).collect();
    let root = (!folders.is_empty()).then_some(".");
    flags.extend(root.into_iter().chain(folders).map(|folder| format!("-idirafter./{folder}")));
    flags
}

/// `speedups` come before the recipe's flags, so that the problem's author has the last word.
pub fn arguments(compiler: &Compiler, recipe: &Recipe, speedups: &[String]) -> Vec<String> {
    let program = recipe.program;
    let units = program.units.iter().map(|unit| never_an_option(unit));
    let mut line = vec![compiler.path.clone()];
    line.extend_from_slice(speedups);
    match definition(compiler.language).family {
        Family::Gcc => {
            line.extend(preprocessor_flags(recipe));
            // Ahead of the sources, or a huge global array would push its state out of reach.
            line.push(shim::OBJECT.to_owned());
            // Flags follow the sources, so that a library among them is linked.
            line.extend(units.chain(recipe.flags.iter().cloned()));
            // Reading libm takes a fifth of a link. A tuned build that fails to link is made again plainly.
            let needs_libm = speedups.is_empty()
                || program
                    .files
                    .iter()
                    .any(|file| memchr::memmem::find(&file.bytes, b"math").is_some());
            line.extend(needs_libm.then(|| "-lm".to_owned()));
            line.extend(words(&["-pthread", "-o", EXECUTABLE]));
        }
        Family::Rustc => {
            if !recipe.flags.iter().any(|flag| flag.starts_with("--edition")) {
                line.push(format!(
                    "--edition={}",
                    program.edition.as_deref().unwrap_or(DEFAULT_EDITION)
                ));
            }
            // As an object: from an archive, the shim would lose to the C library.
            line.push(format!("-Clink-arg={}", shim::OBJECT));
            line.extend(units.chain(recipe.flags.iter().cloned()));
            line.extend(words(&[
                "--cfg=ONLINE_JUDGE",
                "--crate-name=program",
                "--crate-type=bin",
                "-o",
                EXECUTABLE,
            ]));
        }
        // Isolated, or a student's own `py_compile.py` would run with a compiler's rights.
        Family::Python => line.extend(words(&["-ISm", "py_compile"]).into_iter().chain(units)),
    }
    line
}

/// A student may call a file `-o.c` or `@flags.c`.
pub fn never_an_option(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.to_owned() }
}
