//! A group whose cases are the results of the teacher's own test command.

mod blame;
mod command;
mod listing;
mod memory_tools;
mod outcomes;
mod results;
mod shared_run;
#[cfg(test)]
mod tests;
mod work;

pub use command::{Command, ResultsIn};
pub use listing::list_results;
pub use shared_run::{SharedResults, judge_alone};
pub use work::program_as_handed_in;
