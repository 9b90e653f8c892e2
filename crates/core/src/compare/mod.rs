//! What a case expects, and where an output first falls short of it. Pure.

mod describe;
mod expected;
mod gap;
mod matcher;
mod pattern;
mod prompts;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod value;

pub use crate::model::{Comparison, Difference, Mode};
pub use expected::{Exit, Expected, Returns, glob_matches, is_valid_glob};
pub use matcher::{Matcher, Miss, has_binary_bytes, quoted};
pub use pattern::Pattern;
pub use prompts::ResultForms;
pub use text::{Outcome, compare};
pub use token::{is_space, number, tokens};
pub use value::{
    NOTHING, is_opaque, is_same_value, may_be_same_value, returned_in, shown_pair, shown_value,
};
