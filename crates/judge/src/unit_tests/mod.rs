//! A group's unit tests as cases: listing them, running them together, and ruling on each.

mod cases;
mod listing;
mod outcomes;
mod ruling;
mod shared_run;
mod starter;
#[cfg(test)]
mod tests;

pub use listing::{Listing, list_tests, unfit_id};
pub use outcomes::{Outcome, TestRun, outcomes};
pub use ruling::without_working_folder;
pub use shared_run::{SharedRuns, ruling_on_one};
