//! C that gcc accepted with a warning until version 14, or linked until version 10, is
//! accepted by every version.
//!
//! Otherwise a forgotten `#include <string.h>` would pass on one laptop and be `CE` on the next.

use crate::diagnose::{Diagnostic, Kind};
use crate::toolchain::BuildPlan;
use seedjudge_core::model::Language;

const FLAG: &str = "-fpermissive";

/// The warnings that became errors, as listed in gcc's "Porting to GCC 14".
const HARDENED: [&str; 6] = [
    "declaration-missing-parameter-type",
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-pointer-types",
    "int-conversion",
    "return-mismatch",
];

/// The flags for a second try, if the first `said` such an error. Older versions complain of the
/// flag, so it cannot always be given.
pub fn flags_for_retry(plan: BuildPlan, said: &[Diagnostic]) -> Option<Vec<String>> {
    // The flag yields to a problem's `-Werror`, but would undo its `-pedantic-errors`.
    let is_settled =
        plan.flags.iter().any(|flag| flag == FLAG || flag.ends_with("-pedantic-errors"));
    let is_hardened =
        |it: &Diagnostic| it.is_error() && !it.is_promoted && HARDENED.contains(&&*it.option);
    // `int total;` in a header was one variable for all units. The flag would blind the sanitizer.
    let shares_a_global = said.iter().any(|it| it.kind == Kind::DuplicateSymbol)
        && !plan.flags.iter().any(|flag| flag == "-fcommon");
    let flag = match plan.language.id {
        Language::C if !is_settled && said.iter().any(is_hardened) => FLAG,
        Language::C if shares_a_global => "-fcommon",
        _ => return None,
    };
    Some([&[flag.to_owned()], plan.flags].concat())
}
