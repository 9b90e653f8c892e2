//! C that gcc accepted with a warning until version 14, or linked until version 10, is
//! accepted by every version.
//!
//! Otherwise a forgotten `#include <string.h>` would pass on one laptop and be `CE` on the next.

use crate::toolchain::plan::BuildPlan;
use seedjudge_core::model::Language;

const FLAG: &str = "-fpermissive";

/// The warnings that became errors, as listed in gcc's "Porting to GCC 14".
const HARDENED: [&str; 6] = [
    "[-Wdeclaration-missing-parameter-type]",
    "[-Wimplicit-function-declaration]",
    "[-Wimplicit-int]",
    "[-Wincompatible-pointer-types]",
    "[-Wint-conversion]",
    "[-Wreturn-mismatch]",
];

/// The flags for a second try, if `messages` hold such an error. Older versions complain of the
/// flag, so it cannot always be given.
pub fn flags_for_retry(plan: BuildPlan, messages: &str) -> Option<Vec<String>> {
    // The flag yields to a problem's `-Werror`, but would undo its `-pedantic-errors`.
    let is_settled =
        plan.flags.iter().any(|flag| flag == FLAG || flag.ends_with("-pedantic-errors"));
    let is_hardened =
        |line: &str| line.contains(": error: ") && HARDENED.iter().any(|name| line.ends_with(name));
    // `int total;` in a header was one variable for all units. The flag would blind the sanitizer.
    let shares_a_global =
        ["multiple definition of", "duplicate symbol"].iter().any(|it| messages.contains(it))
            && !plan.flags.iter().any(|flag| flag == "-fcommon");
    let flag = match plan.language.id {
        Language::C if !is_settled && messages.lines().any(is_hardened) => FLAG,
        Language::C if shares_a_global => "-fcommon",
        _ => return None,
    };
    Some([&[flag.to_owned()], plan.flags].concat())
}
