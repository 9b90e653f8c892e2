//! C that gcc accepted with a warning until version 14 is accepted by every version.
//!
//! Otherwise a forgotten `#include <string.h>` would pass on one laptop and be `CE` on the next.

use super::Recipe;
use crate::model::Language;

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
pub fn flags_for_retry(recipe: &Recipe, messages: &[u8]) -> Option<Vec<String>> {
    // The flag yields to a problem's `-Werror`, but would undo its `-pedantic-errors`.
    let is_settled =
        recipe.flags.iter().any(|flag| flag == FLAG || flag.ends_with("-pedantic-errors"));
    let is_hardened =
        |line: &str| line.contains(": error: ") && HARDENED.iter().any(|name| line.ends_with(name));
    let helps = recipe.program.language == Language::C
        && !is_settled
        && String::from_utf8_lossy(messages).lines().any(is_hardened);
    helps.then(|| [&[FLAG.to_owned()], recipe.flags].concat())
}
