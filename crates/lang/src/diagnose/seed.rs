//! Why a program draws other numbers than the reference. Asked only where the answer depends on
//! the C library's `rand()`, which any language may call, and the program gives wrong ones.

use super::{Cause, Code, Finding};
use seedjudge_core::model::Rand;

pub fn calls_rand(code: &Code) -> bool {
    code.find("rand ( )").is_some()
}

/// What the source alone shows.
pub fn in_source(code: &Code) -> Option<Finding> {
    other_generator(code).or_else(|| seeded_by_clock(code)).or_else(|| never_seeded(code))
}

fn other_generator(code: &Code) -> Option<Finding> {
    let names = code.support().telling_phrases().other_generators;
    let (place, name) = names.iter().find_map(|name| Some((code.find(name)?, name)))?;
    let text = format!(
        "draws from `{name}`, whose numbers are not those of `rand()`. Use `srand(seed)` and `rand()`."
    );
    let replaces_rand = !calls_rand(code) || code.find("srand (").is_none();
    replaces_rand.then(|| Finding::at(code, place, Cause::OtherGenerator, text))
}

/// Only when no later call sets the seed right.
fn seeded_by_clock(code: &Code) -> Option<Finding> {
    let (place, ()) = code.search(|lexed| {
        let words = lexed.words();
        let call = words.windows(2).rposition(|pair| [pair[0].1, pair[1].1] == ["srand", "("])?;
        let mut arguments =
            words[call..].iter().take_while(|(_, word)| *word != ";").zip(&words[call + 1..]);
        let is_clock = |name| ["time", "clock", "getpid", "now"].contains(&name);
        arguments
            .any(|(word, next)| is_clock(word.1) && next.1 == "(")
            .then_some((words[call].0, ()))
    })?;
    let text = "seeds the generator from the clock, so the seed in the input has no effect. Call `srand(seed)` instead.";
    Some(Finding::at(code, place, Cause::SeedIgnored, text))
}

fn never_seeded(code: &Code) -> Option<Finding> {
    let text = "the program calls `rand()` but never `srand`, so every seed gives the same numbers. Call `srand(seed)` once, after reading the seed.";
    let declares_own = code.has_any(code.support().telling_phrases().declares_rand);
    let is_unseeded = calls_rand(code) && code.find("srand").is_none();
    (is_unseeded && (!declares_own || code.find("extern").is_some()))
        .then(|| Finding::new(Cause::SeedIgnored, text))
}

/// Takes the answer and the output of each of some cases.
pub fn same_for_every_seed(code: &Code, cases: &[(&[u8], &[u8])]) -> Option<Finding> {
    let &(first_answer, first_output) = cases.first()?;
    let is_constant = cases.iter().all(|&(_, output)| output == first_output)
        && cases.iter().any(|&(answer, _)| answer != first_answer)
        && first_output.iter().any(u8::is_ascii_digit);
    let text = "different seeds give the very same output. Is `srand` called with the seed, after it has been read?";
    (is_constant && calls_rand(code)).then(|| Finding::new(Cause::SeedIgnored, text))
}

/// For an output that is the right one under the generator `used`.
pub fn right_under(used: Rand, wanted: Rand) -> Finding {
    let (used, wanted) = (used.id(), wanted.id());
    let text = format!(
        "the output is what the {used} generator gives, but this problem uses the {wanted} one. Call the C library's `rand()` rather than a copy of it."
    );
    Finding::new(Cause::OtherGenerator, text)
}
