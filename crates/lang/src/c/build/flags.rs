//! The flags that a C or C++ build gets beside the problem's.

use super::{leaks, shim};
use crate::toolchain::command::words;
use crate::toolchain::{BuildPlan, Variant};
use seedjudge_core::model::Rand;
use std::collections::BTreeSet;

/// On ARM64, gcc's `char` cannot hold `EOF`, and `a * b + c` is rounded once instead of twice.
const AS_ON_X86: [&str; 2] = ["-fsigned-char", "-ffp-contract=off"];
/// Uninitialised reads show only when optimising, and more than `-O1` blurs the line numbers.
const WARNINGS: [&str; 3] = ["-O1", "-Wall", "-Wextra"];
const SANITIZERS: [&str; 4] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize=alignment,nonnull-attribute,vptr",
    "-D_GLIBCXX_ASSERTIONS",
];

/// What every source and header gets, ahead of the problem's flags.
pub fn common(rand: Rand) -> Vec<String> {
    [words(&AS_ON_X86), words(&["-DONLINE_JUDGE"]), shim::flags(rand)].concat()
}

/// The common flags, and those that these sources need.
pub fn of_sources(plan: BuildPlan) -> Vec<String> {
    let mut flags = common(plan.rand);
    flags.extend(shim::flag_for_own_random(plan));
    // A project's Makefile would have named its header folders. Last, so that they hide nothing.
    let folders: BTreeSet<_> =
        plan.files().filter_map(|file| Some(file.path.rsplit_once('/')?.0)).collect();
    let root = (!folders.is_empty()).then_some(".");
    flags.extend(root.into_iter().chain(folders).map(|folder| format!("-idirafter./{folder}")));
    flags
}

/// The problem's flags, changed as the variant asks.
pub fn of_variant(plan: BuildPlan) -> Vec<String> {
    let is_in_the_way = |flag: &str| {
        matches!(flag, "-w" | "-s" | "-static" | "-pedantic-errors") || flag.starts_with("-Werror")
    };
    let own = plan.flags.iter().filter(|flag| !is_in_the_way(flag)).cloned();
    let checks: &[&str] = match plan.variant {
        Variant::Plain => return plan.flags.to_vec(),
        Variant::LeakChecked => {
            let own = own.filter(|flag| !flag.starts_with("-fsanitize"));
            return own.chain(words(&leaks::FLAGS)).collect();
        }
        Variant::Warned => &[],
        Variant::MemoryChecked => &SANITIZERS,
    };
    own.chain(words(&WARNINGS)).chain(words(checks)).collect()
}
