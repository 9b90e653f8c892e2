//! A statement with the student's names taken out, and the short runs that it is compared by.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// One symbol for each token.
pub type Shape = Vec<u32>;

/// Any name that a student may choose.
pub const NAME: u32 = 0;
const EDGE: u32 = 1;
const LOOP: u32 = 2;
/// A short run survives an edit nearby, and a longer one is less often shared by chance.
const RUN_LENGTHS: [usize; 2] = [2, 5];

pub fn symbol(text: &str) -> u32 {
    hash(text) as u32
}

/// Quotes do not count, and nor does what stands in braces where that can name a variable.
pub fn literal(text: &str, has_placeholders: bool) -> u32 {
    let text = text.trim_start_matches(char::is_alphabetic).trim_matches(['"', '\'']);
    let outside = |(index, part)| (index % 2 == 0 || !has_placeholders).then_some(part);
    hash(text.split(['{', '}']).enumerate().filter_map(outside).collect::<Vec<_>>()) as u32
}

pub fn loop_test(condition: &[u32]) -> Shape {
    [&[LOOP], condition].concat()
}

/// `++i`, `i += 1` and `i = i + 1` become `i++`, and `a = a * b` becomes `a *= b`.
pub fn with_usual_step(mut shape: Shape) -> Shape {
    if let [NAME, assign, NAME, operator, _] = shape[..]
        && assign == symbol("=")
        && let Some(operator) = ["+", "-", "*", "/", "%"].iter().find(|it| symbol(it) == operator)
    {
        shape.splice(1..4, [symbol(&format!("{operator}="))]);
    }
    if shape.len() <= 3 {
        for (step, by) in [("++", "+="), ("--", "-=")] {
            if shape == [symbol(step), NAME] || shape == [NAME, symbol(by), symbol("1")] {
                return vec![NAME, symbol(step)];
            }
        }
    }
    shape
}

/// No run crosses from one statement into the next, so their order does not matter.
pub fn runs(shape: &[u32], found: &mut Vec<u64>) {
    let edged = [&[EDGE], shape, &[EDGE]].concat();
    for length in RUN_LENGTHS {
        found.extend(edged.windows(length.min(edged.len())).map(hash));
    }
}

/// The same in every run, so that a result repeats.
pub fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
